package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.define.TableWriter;
import io.lancejdbc.storage.sdk.NativeTables;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.version.Moment;
import io.lancejdbc.storage.server.ServerTable;
import io.lancejdbc.storage.server.TableService;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens and creates the tables of one connection, and is the only place that chooses among their
 * kinds. Any thread may use and close it.
 */
public final class TableOpener implements AutoCloseable {
  private final NativeTables nativeTables = new NativeTables();

  /** Returns the bytes of Arrow memory that all instances hold. */
  public static long allocatedBytes() {
    return SharedAllocator.allocatedBytes();
  }

  /** Opens the latest version of a table. */
  public Table open(TableLocation location, Cancellation cancellation) {
    return open(location, null, cancellation);
  }

  /**
   * Returns a way to open tables as they were when it opened its first. One behind a server is
   * always the latest.
   */
  public BiFunction<TableLocation, Cancellation, Table> atOneMoment() {
    Moment moment = new Moment();
    return (location, cancellation) -> open(location, moment, cancellation);
  }

  private Table open(TableLocation location, @Nullable Moment moment, Cancellation cancellation) {
    if (nativeTables.isClosed()) {
      throw SqlState.CONNECTION_CLOSED.error("The connection is closed");
    }
    cancellation.check();
    TableService service = TableService.of(location, cancellation);
    if (service != null) {
      return ServerTable.open(service, null);
    }
    return openDirectly(location, moment, cancellation);
  }

  /** Without the library, a server that stands by reads what this process cannot. */
  private Table openDirectly(
      TableLocation location, @Nullable Moment moment, Cancellation cancellation) {
    try {
      return nativeTables.open(location, moment, cancellation);
    } catch (QueryException e) {
      cancellation.check();
      CatalogLink standby = location.standby();
      if (standby == null || NativeRuntime.hasLibrary()) {
        throw e;
      }
      Table served =
          open(
              new TableLocation(
                  location.schema(), location.name(), location.uri(), Map.of(), standby),
              cancellation);
      Objects.requireNonNull(standby.server()).replacesStorage = true;
      return served;
    }
  }

  /** Opens the version that a number, the name of a tag or branch, or an instant means. */
  public Table openAsOf(TableLocation location, Object point, Cancellation cancellation) {
    TableService service = TableService.of(location, cancellation);
    return service != null
        ? ServerTable.open(service, null).asOf(point)
        : nativeTables.openAsOf(location, point, cancellation);
  }

  /** Creates a table, and returns its number of rows; 42P07 if another writer was first. */
  public long create(
      TableLocation location, TableDefinition table, Operator rows, ExecutionContext context) {
    TableService service = TableService.of(location, context.cancellation());
    return service != null
        ? ServerTable.create(service, table, rows, context)
        : TableWriter.create(location, table, rows, context);
  }

  /**
   * Copies a temporary table with its versions and indexes, and commits changes to the copy alone.
   */
  public void copyTemporary(UncommittedTable table, TableLocation copy, ExecutionContext context) {
    Path from = LocalPaths.parse(table.location().uri());
    Path to = LocalPaths.parse(copy.uri());
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        context.cancellation().check();
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    } catch (IOException e) {
      throw (FileFailures.isFull(e) ? SqlState.DISK_FULL : SqlState.IO_ERROR)
          .error("Cannot copy table " + table.location() + "; check temp_directory", e);
    }
    try (Table copied = open(copy, context.cancellation());
        PreparedChange change = table.prepareOn(copied, context, false)) {
      change.publish();
    }
  }

  /** Ends the opening of tables. Open snapshots and scans stay readable. */
  @Override
  public void close() {
    nativeTables.close();
  }
}
