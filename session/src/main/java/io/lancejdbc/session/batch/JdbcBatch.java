package io.lancejdbc.session.batch;

import io.lancejdbc.parser.Returning;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The statements of one {@code executeBatch}, and how far they got. */
public final class JdbcBatch {
  private final List<Entry> entries;
  private final @Nullable Returning keyRequest;
  private @Nullable Cursor keys;
  final long[] counts;
  final List<String> warnings = new ArrayList<>();

  /** The number of entries whose effects stay if the batch fails. */
  int completed;

  /** The entry that is running, or -1 while the entries so far are committed. */
  int position = -1;

  /** A statement, and a value for each of its parameters. */
  public record Entry(String sql, List<Argument> arguments) {}

  /** Collects statements, and the keys that they are to give back, if any. */
  public JdbcBatch(List<Entry> entries, @Nullable Returning keyRequest) {
    this.keyRequest = keyRequest;
    this.entries = List.copyOf(entries);
    this.counts = new long[entries.size()];
  }

  /** Runs the statements, after which the execution holds nothing. */
  public void execute(Session session, Execution execution) {
    execution.useDeepStack();
    try (BatchKeys collected = new BatchKeys()) {
      execution.work(new BatchRun(session, execution, this, collected)::run);
      execution.release();
      keys = collected.open(session);
    }
  }

  @Nullable Returning keyRequest() {
    return keyRequest;
  }

  /** Returns the keys of a batch that has succeeded, for the caller to close. */
  public @Nullable Cursor keys() {
    return keys;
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
