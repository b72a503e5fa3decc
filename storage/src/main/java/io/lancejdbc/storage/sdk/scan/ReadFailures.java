package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.scan.ScanFailures;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;

/** Words the failures of a version's files. */
record ReadFailures(LanceSnapshot table, Cancellation cancellation) implements ScanFailures {
  @Override
  public RuntimeException ofRows(IOException cause) {
    cancellation.check();
    if (cause instanceof ClosedChannelException && !(cause instanceof ClosedByInterruptException)) {
      return ScanPlan.closed(table.location());
    }
    table.handle().get().checkNotRemoved(table.location(), cause);
    return LanceFailures.translate(table.location(), cause);
  }

  @Override
  public RuntimeException ofBlob(IOException cause) {
    try {
      table.handle().get().checkNotRemoved(table.location(), cause);
    } catch (QueryException e) {
      return expired("the table was replaced, or its version is gone");
    }
    return LanceFailures.translate(table.location(), cause);
  }

  @Override
  public void checkBlobsReadable() {
    if (table.isConnectionClosed()) {
      throw expired("its connection is closed");
    }
  }

  private QueryException expired(String reason) {
    return SqlState.OBJECT_CLOSED.error(
        "A BLOB of table " + table.location() + " can no longer be read: " + reason);
  }
}
