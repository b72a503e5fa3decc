package io.lancejdbc.jdbc;

import com.google.common.collect.Lists;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Failures;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The results of one execution of a statement, in order. Any thread may close them. */
final class Results {
  private static final Result END = new Result(-1, null, null);

  private final List<Result> all;
  private int position;

  /** The result sets before this position are closed. */
  private int closedUpTo;

  /**
   * What one SQL statement gave.
   *
   * @param count -1 if the rows are the result; otherwise they are its generated keys
   * @param cursor the source of the rows
   */
  record Result(long count, @Nullable ResultSet rows, @Nullable Cursor cursor) {
    boolean isRows() {
      return count < 0;
    }

    void close() {
      if (cursor != null) {
        cursor.close();
      }
    }
  }

  Results(List<Result> all) {
    this.all = all;
  }

  private Result current() {
    return position < all.size() ? all.get(position) : END;
  }

  @Nullable ResultSet rows() {
    return current().isRows() ? current().rows() : null;
  }

  long count() {
    return current().count();
  }

  /** Returns the keys of the first statement that has any, from the current one on. */
  @Nullable ResultSet keys() {
    for (Result result : all.subList(Math.min(position, all.size()), all.size())) {
      if (!result.isRows() && result.rows() != null) {
        return result.rows();
      }
    }
    // Frameworks read past the last count before they ask.
    return position >= all.size() && !all.isEmpty() && !last().isRows() ? last().rows() : null;
  }

  private Result last() {
    return all.get(all.size() - 1);
  }

  /** Moves on as {@link Statement#getMoreResults(int)} does. */
  void advance(int treatment) {
    if (treatment != Statement.KEEP_CURRENT_RESULT) {
      int end = Math.min(position + 1, all.size());
      int start = treatment == Statement.CLOSE_ALL_RESULTS ? closedUpTo : Math.min(position, end);
      close(all.subList(start, end).stream().filter(Result::isRows).toList());
      closedUpTo = start == closedUpTo ? end : closedUpTo;
    }
    position = Math.min(position + 1, all.size());
  }

  /** Tells whether every result set is closed, those of keys aside. */
  boolean areClosed() {
    return Lists.reverse(all).stream()
        .allMatch(each -> !each.isRows() || Objects.requireNonNull(each.cursor()).isClosed());
  }

  void close() {
    close(all);
  }

  private static void close(List<Result> results) {
    Failures.runAll(Lists.transform(results, result -> result::close));
  }
}
