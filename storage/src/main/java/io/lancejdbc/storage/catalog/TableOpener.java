package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.InMemoryTable;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.client.TableService;
import io.lancejdbc.storage.sdk.define.TableWriter;
import io.lancejdbc.storage.sdk.scan.NativeTables;
import io.lancejdbc.storage.sdk.write.TemporaryCopy;
import io.lancejdbc.storage.server.ServerHistory;
import io.lancejdbc.storage.server.ServerTable;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/** Opens the tables of one connection. Any thread may use and close it. */
public final class TableOpener implements AutoCloseable {
  private final NativeTables nativeTables = new NativeTables();

  /** Returns the bytes of Arrow memory that all instances hold. */
  public static long allocatedBytes() {
    return SharedAllocator.allocatedBytes();
  }

  /** Opens the latest version of a table. */
  public Table open(TableLocation location, Cancellation cancellation) {
    if (nativeTables.isClosed()) {
      throw SqlState.CONNECTION_CLOSED.error("The connection is closed");
    }
    cancellation.check();
    TableService service = location.service();
    if (service != null) {
      return ServerTable.open(location, service, null, cancellation);
    }
    Table held = InMemoryTable.open(location);
    return held != null ? held : (Table) nativeTables.open(location, cancellation);
  }

  /** Opens the version that a number, the name of a tag or branch, or an instant means. */
  public Table openAsOf(TableLocation location, Object point, Cancellation cancellation) {
    TableService service = location.service();
    if (service != null) {
      return new ServerHistory(ServerTable.open(location, service, null, cancellation)).open(point);
    }
    return (Table) nativeTables.openAsOf(location, point, cancellation);
  }

  /** Creates a table, and returns its number of rows; 42P07 if another writer was first. */
  public long create(
      TableLocation location, TableDefinition table, Operator rows, ExecutionContext context) {
    return TableWriter.create(location, table, rows, context);
  }

  /** Creates a table that lasts no longer than this opener, and returns its number of rows. */
  public long createTemporary(
      TableLocation location, TableDefinition table, Operator rows, ExecutionContext context) {
    return TableWriter.createTemporary(location, table, rows, context);
  }

  /** Copies a temporary table, and commits a transaction's changes to the copy alone. */
  public void copyTemporary(UncommittedTable table, TableLocation copy, ExecutionContext context) {
    List<Table> opened = new ArrayList<>();
    try {
      TemporaryCopy.write(
          table,
          copy,
          () -> {
            opened.add(open(copy, context.cancellation()));
            return opened.get(0);
          },
          context);
    } finally {
      opened.forEach(Table::close);
    }
  }

  /** Releases the memory of a temporary table. Its folder is the caller's to delete. */
  public void dropTemporary(TableLocation location) {
    InMemoryTable.drop(location);
  }

  /** Ends this use of the shared caches. Open snapshots and scans stay readable. */
  @Override
  public void close() {
    nativeTables.close();
  }
}
