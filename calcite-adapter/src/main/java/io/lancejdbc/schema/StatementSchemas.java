package io.lancejdbc.schema;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.files.FileTable;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The catalog as one statement sees it: each name is resolved once, and each table is read at one
 * version, however it is spelled. Any thread may use and close it.
 */
public final class StatementSchemas implements AutoCloseable {
  private final Lake lake;
  private final SchemaPath current;
  private final boolean fileAccess;
  private final NameResolver names;
  private final Map<TableReference, TableSnapshot> byReference = new ConcurrentHashMap<>();
  private final Map<String, TableSnapshot> byUri = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public StatementSchemas(
      Catalog catalog,
      TableOpener datasets,
      SchemaPath current,
      boolean fileAccess,
      Cancellation cancellation) {
    this.lake = new Lake(catalog.cancelledBy(cancellation), datasets, cancellation, false);
    this.current = current;
    this.fileAccess = fileAccess;
    this.names = new NameResolver(lake);
  }

  /** Returns a table's snapshot, which this object owns. An unknown or ambiguous name fails. */
  public TableSnapshot table(TableReference reference) {
    TableSnapshot snapshot = byReference.get(reference);
    if (snapshot == null) {
      snapshot = pin(reference);
    }
    if (closed) {
      close();
      throw SqlState.OBJECT_CLOSED.error("The statement is closed");
    }
    return snapshot;
  }

  /**
   * Returns the existing schema that a name in SQL means; the current one if the name is empty. A
   * JDBC name is a name of one part.
   */
  public SchemaPath schema(List<String> writtenName) {
    return writtenName.isEmpty() ? current : names.schema(writtenName);
  }

  /** Refuses, for a statement that changes it, a name whose qualifier means two schemas. */
  public void checkUnambiguous(TableReference reference) {
    if (reference instanceof TableReference.Named named) {
      names.checkUnambiguous(named.parts().subList(0, named.parts().size() - 1));
    }
  }

  /** Does not wait for a table that is being opened: its opener closes it. */
  @Override
  public void close() {
    closed = true;
    for (String uri : List.copyOf(byUri.keySet())) {
      TableSnapshot snapshot = byUri.remove(uri);
      if (snapshot != null) {
        snapshot.close();
      }
    }
  }

  /** Refuses to go on if the connection allows no paths in SQL. */
  public void checkFileAccess() {
    if (!fileAccess) {
      throw SqlState.NOT_PERMITTED.error(
          "A path in SQL is not allowed, because this connection has file_access=false");
    }
  }

  private synchronized TableSnapshot pin(TableReference reference) {
    if (reference instanceof TableReference.DataFile file) {
      checkFileAccess();
      return byReference.computeIfAbsent(
          file,
          unused -> new FileTable(file.path(), file.options(), file.types(), lake.cancellation()));
    }
    TableLocation location = locate(reference);
    TableSnapshot snapshot = byUri.get(location.uri());
    if (snapshot == null) {
      snapshot = lake.datasets().open(location, lake.cancellation());
      byUri.put(location.uri(), snapshot);
    }
    byReference.put(reference, snapshot);
    return snapshot;
  }

  /** Finds a table without opening it. */
  public TableLocation locate(TableReference reference) {
    if (reference instanceof TableReference.Direct direct) {
      return direct.location();
    }
    if (reference instanceof TableReference.Named named) {
      return names.table(named.parts(), current).location();
    }
    checkFileAccess();
    if (!(reference instanceof TableReference.Located located)) {
      throw SqlState.NOT_SUPPORTED.error("AS OF is not supported");
    }
    return lake.catalog().locatePath(located.path());
  }
}
