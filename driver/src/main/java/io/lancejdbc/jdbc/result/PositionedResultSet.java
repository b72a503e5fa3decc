package io.lancejdbc.jdbc.result;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.session.execution.Cursor;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Where a result stands, and how it moves: forward, and anywhere if its cursor keeps its rows. */
abstract class PositionedResultSet extends LabelledResultSet {
  final ResultSource source;

  /** The current row, in the cursor's batch. */
  int row;

  /** Zero while there is no current row. */
  int batchSize;

  /** Whether the position is after the last row, and so all rows lie before the batch. */
  boolean ended;

  private final boolean scrolls;
  private long rowsBeforeBatch;
  private int direction = FETCH_FORWARD;

  PositionedResultSet(Cursor cursor, @Nullable Statement statement) {
    this.source = new ResultSource(cursor, statement);
    this.scrolls = cursor.keepsRows();
  }

  /** Drops what was read from the batch, which the cursor is leaving. */
  abstract void forgetBatch();

  @Override
  public final boolean next() throws SQLException {
    if (row + 1 < batchSize && !source.isClosed()) {
      row++;
      return true;
    }
    return nextBatch();
  }

  private boolean nextBatch() throws SQLException {
    checkOpen();
    if (ended) {
      return false;
    }
    if (scrolls) {
      return moveTo(position() + 1);
    }
    enter(rowsBeforeBatch + batchSize, 0);
    batchSize = SqlExceptions.call(() -> source.read(Cursor::nextBatch));
    ended = batchSize == 0;
    return !ended;
  }

  private void enter(long rowsBefore, int size) {
    forgetBatch();
    rowsBeforeBatch = rowsBefore;
    batchSize = size;
    row = 0;
  }

  /** Counts from 1, with 0 before the first row, and one more than the rows after the last. */
  private long position() {
    return batchSize == 0 && !ended ? 0 : rowsBeforeBatch + row + 1;
  }

  private boolean moveTo(long target) throws SQLException {
    checkScrolls();
    if (target <= 0) {
      enter(0, 0);
      ended = false;
      return false;
    }
    if (target <= rowsBeforeBatch || target > rowsBeforeBatch + batchSize) {
      long known = rowsUpTo(target);
      if (known < target) {
        enter(known, 0);
        ended = true;
        return false;
      }
      Cursor.Span span = SqlExceptions.call(() -> source.read(cursor -> cursor.seek(target - 1)));
      enter(span.firstRow(), span.size());
      ended = false;
    }
    row = (int) (target - 1 - rowsBeforeBatch);
    return true;
  }

  private long rowsUpTo(long wanted) throws SQLException {
    checkScrolls();
    return SqlExceptions.call(() -> source.read(cursor -> cursor.readUpTo(wanted)));
  }

  private void checkScrolls() throws SQLException {
    checkOpen();
    if (!scrolls) {
      throw SqlExceptions.of(
          SqlState.INVALID_CURSOR_STATE,
          "The result set is forward-only; move with next(), or ask for TYPE_SCROLL_INSENSITIVE");
    }
  }

  @Override
  public final boolean absolute(int number) throws SQLException {
    return moveTo(number >= 0 ? number : rowsUpTo(Long.MAX_VALUE) + number + 1);
  }

  @Override
  public final boolean relative(int rows) throws SQLException {
    return moveTo(position() + rows);
  }

  @Override
  public final boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public final boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public final boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public final void beforeFirst() throws SQLException {
    moveTo(0);
  }

  @Override
  public final void afterLast() throws SQLException {
    moveTo(Long.MAX_VALUE);
  }

  @Override
  public final int getRow() throws SQLException {
    checkOpen();
    return batchSize == 0 ? 0 : Ints.saturatedCast(position());
  }

  @Override
  public final boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return position() == 0 && hasNextBatch();
  }

  @Override
  public final boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public final boolean isLast() throws SQLException {
    checkOpen();
    return row + 1 == batchSize && !hasNextBatch();
  }

  @Override
  public final boolean isAfterLast() throws SQLException {
    checkOpen();
    return ended && rowsBeforeBatch > 0;
  }

  private boolean hasNextBatch() throws SQLException {
    return scrolls
        ? rowsUpTo(position() + 1) > position()
        : SqlExceptions.call(() -> source.read(Cursor::hasNextBatch));
  }

  @Override
  public final int getType() throws SQLException {
    checkOpen();
    return scrolls ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    checkOpen();
    return direction;
  }

  @Override
  public final void setFetchDirection(int hint) throws SQLException {
    checkOpen();
    if (hint != FETCH_FORWARD) {
      checkScrolls();
      SqlExceptions.checkConstant("fetch direction", hint, FETCH_REVERSE, FETCH_UNKNOWN);
    }
    direction = hint;
  }
}
