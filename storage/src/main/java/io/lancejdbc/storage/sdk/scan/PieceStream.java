package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One stream of a scan. Another thread may close it, which must not be taken for its end. */
final class PieceStream implements Operator {
  private final Supplier<@Nullable Operator> pieces;
  private final TableLocation location;
  private final RefCounted<TableVersion> version;
  private final Cancellation cancellation;
  private @Nullable Operator piece;
  private boolean closed;
  private boolean ended;

  /** Keeps the version open until the stream ends, since an index may be asked only later. */
  PieceStream(Supplier<@Nullable Operator> pieces, LanceSnapshot table, Cancellation cancellation) {
    this.pieces = pieces;
    this.location = table.location();
    this.version = table.handle().retain();
    this.cancellation = cancellation;
  }

  @Override
  public @Nullable Batch next() {
    while (!ended) {
      cancellation.check();
      Operator rows = current();
      Batch batch = rows == null ? null : rows.next();
      if (batch != null) {
        return batch;
      }
      OutOfLine.run(this::advance);
    }
    return null;
  }

  private synchronized @Nullable Operator current() {
    if (closed) {
      throw ScanPlan.closed(location);
    }
    return piece;
  }

  private void advance() {
    if (!version.tryRetain()) {
      throw ScanPlan.closed(location);
    }
    try {
      replace(pieces.get());
    } finally {
      version.release();
    }
  }

  private synchronized void replace(@Nullable Operator next) {
    Operator unwanted = closed ? next : piece;
    if (unwanted != null) {
      unwanted.close();
    }
    piece = closed ? null : next;
    ended = next == null && !closed;
    if (ended) {
      close();
    }
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      version.release();
      if (piece != null) {
        piece.close();
      }
    }
  }
}
