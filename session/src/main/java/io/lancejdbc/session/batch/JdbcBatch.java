package io.lancejdbc.session.batch;

import io.lancejdbc.session.Session;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** The statements of one {@code executeBatch}, and how far they got. */
public final class JdbcBatch {
  private final List<Entry> entries;
  final long[] counts;
  final List<String> warnings = new ArrayList<>();

  /** The number of entries whose effects stay if the batch fails. */
  int completed;

  /** The entry that is running, or -1 while the entries so far are committed. */
  int position = -1;

  /** A statement, and a value for each of its parameters. */
  public record Entry(String sql, List<Argument> arguments) {}

  public JdbcBatch(List<Entry> entries) {
    this.entries = List.copyOf(entries);
    this.counts = new long[entries.size()];
  }

  /** Runs the statements, after which the execution holds nothing. */
  public void execute(Session session, Execution execution) {
    execution.useDeepStack();
    execution.work(new BatchRun(session, execution, this)::run);
    execution.release();
  }

  List<Entry> entries() {
    return entries;
  }

  /** Returns the update counts of the entries that took effect. */
  public long[] counts() {
    return Arrays.copyOf(counts, completed);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Returns the position of the entry that failed, unless the batch failed as a whole. */
  public OptionalInt failedEntry() {
    return position < 0 ? OptionalInt.empty() : OptionalInt.of(position);
  }
}
