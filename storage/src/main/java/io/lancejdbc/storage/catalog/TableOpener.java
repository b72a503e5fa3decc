package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.InMemoryTable;
import io.lancejdbc.storage.client.TableService;
import io.lancejdbc.storage.sdk.scan.NativeTables;
import io.lancejdbc.storage.server.ServerHistory;
import io.lancejdbc.storage.server.ServerTable;

/** Opens the tables of one connection. Any thread may use and close it. */
public final class TableOpener implements AutoCloseable {
  private final NativeTables nativeTables = new NativeTables();

  /** Returns the bytes of Arrow memory that all instances hold. */
  public static long allocatedBytes() {
    return NativeTables.allocatedBytes();
  }

  /** Opens the latest version of a table. */
  public TableSnapshot open(TableLocation location, Cancellation cancellation) {
    if (nativeTables.isClosed()) {
      throw SqlState.CONNECTION_CLOSED.error("The connection is closed");
    }
    cancellation.check();
    TableService service = location.service();
    if (service != null) {
      return ServerTable.open(location, service, null, cancellation);
    }
    TableSnapshot held = InMemoryTable.open(location);
    return held != null ? held : nativeTables.open(location, cancellation);
  }

  /** Opens the version that a number, the name of a tag or branch, or an instant means. */
  public TableSnapshot openAsOf(TableLocation location, Object point, Cancellation cancellation) {
    TableService service = location.service();
    if (service != null) {
      return new ServerHistory(ServerTable.open(location, service, null, cancellation)).open(point);
    }
    return nativeTables.openAsOf(location, point, cancellation);
  }

  /** Ends this use of the shared caches. Open snapshots and scans stay readable. */
  @Override
  public void close() {
    nativeTables.close();
  }
}
