package io.lancejdbc.jdbc;

import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.session.Script;
import io.lancejdbc.session.batch.JdbcBatch;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Failures;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What {@code addBatch} has collected. An entry may hold any number of statements. */
final class StatementBatch {
  private final List<Script.Piece> pieces = new ArrayList<>();
  private final List<JdbcBatch.Entry> statements = new ArrayList<>();

  /** For each entry, the number of statements up to its end. */
  private final List<Integer> ends = new ArrayList<>();

  /** Adds text, which is parsed when it runs, and only once for statements of one shape. */
  void add(List<Script.Piece> entry) {
    entry.forEach(piece -> add(piece, List.of()));
    ends.add(statements.size());
  }

  void add(Script entry, List<Argument> arguments) {
    entry.forEach(arguments, this::add);
    ends.add(statements.size());
  }

  private void add(Script.Piece piece, List<Argument> arguments) {
    pieces.add(piece);
    statements.add(new JdbcBatch.Entry(piece.sql(), arguments));
  }

  JdbcBatch prepare(@Nullable Returning keys) {
    return new JdbcBatch(statements, keys);
  }

  /** Returns, for each entry that took effect, the sum of its statements' counts. */
  long[] counts(JdbcBatch run) {
    long[] each = run.counts();
    long[] sums = new long[entriesWithin(each.length)];
    int statement = 0;
    for (int entry = 0; entry < sums.length; entry++) {
      while (statement < ends.get(entry)) {
        sums[entry] += each[statement++];
      }
    }
    return sums;
  }

  private int entriesWithin(int statementCount) {
    return (int) ends.stream().takeWhile(end -> end <= statementCount).count();
  }

  BatchUpdateException failure(JdbcBatch run, Throwable thrown) {
    OptionalInt failed = run.failedEntry();
    String place = "";
    Throwable located = thrown;
    if (failed.isPresent()) {
      place = "Batch entry " + (entriesWithin(failed.getAsInt()) + 1) + ": ";
      located = pieces.get(failed.getAsInt()).locate(Failures.classify(thrown));
    }
    SQLException cause = SqlExceptions.translate(located);
    BatchUpdateException failure =
        new BatchUpdateException(
            place + cause.getMessage(), cause.getSQLState(), 0, counts(run), cause);
    failure.setNextException(cause);
    return failure;
  }
}
