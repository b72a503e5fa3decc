package io.lancejdbc.jdbc.result;

import io.lancejdbc.jdbc.common.Abandoned;
import io.lancejdbc.session.execution.Cursor;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one handle on a cursor that a result set, its getters and its BLOBs share. The cursor, and
 * the connection behind it, count as abandoned only when none of them is in use.
 */
final class ResultSource {
  private final Cursor cursor;
  private final @Nullable Statement statement;
  private final Cleaner.Cleanable cleanable;

  ResultSource(Cursor cursor, @Nullable Statement statement) {
    this.cursor = cursor;
    this.statement = statement;
    this.cleanable = Abandoned.releaseWith(this, cursor::close);
  }

  @Nullable Statement statement() {
    return statement;
  }

  ZoneId zone() {
    return cursor.zone();
  }

  <T extends @Nullable Object> T read(Function<Cursor, T> reader) {
    try {
      return reader.apply(cursor);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** Reads a BLOB, which needs its connection but not its cursor to be open. */
  <T> T whileInUse(Supplier<T> reader) {
    return read(unused -> reader.get());
  }

  boolean isClosed() {
    return cursor.isClosed();
  }

  void close() {
    // A second caller must wait for the first, and the cleanable alone does not ensure that.
    cursor.close();
    cleanable.clean();
  }
}
