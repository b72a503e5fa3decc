package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.files.FileTable;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Opens, remembers and closes the snapshots of one statement or transaction, so that it reads one
 * version of a table, however the name is spelled. Any thread may use and close it.
 */
public final class Snapshots implements AutoCloseable {
  private final TableOpener opener;
  private final BiFunction<TableLocation, Cancellation, Table> atOneMoment;
  private final Map<Spelling, Table> bySpelling = new ConcurrentHashMap<>();
  private final Map<String, Table> byUri = new ConcurrentHashMap<>();
  private final Map<Version, Table> byVersion = new ConcurrentHashMap<>();
  private final Queue<Table> owned = new ConcurrentLinkedQueue<>();
  private volatile boolean closed;

  private record Spelling(SchemaPath currentSchema, TableReference table) {}

  private record Version(TableLocation table, long current, Object point) {}

  public Snapshots(TableOpener opener) {
    this.opener = opener;
    this.atOneMoment = opener.atOneMoment();
  }

  /** Returns the version that a table had when the first of them was used. */
  public Table latest(TableReference table, NameResolver names) {
    return named(
        table,
        names,
        () -> {
          TableLocation location = names.locate(table);
          return remember(byUri, location.uri(), () -> open(table, location, names.cancellation()));
        });
  }

  /**
   * As {@link #latest}, for a transaction. A snapshot keeps the cancellation token that it was
   * opened with, and a pinned one outlives the statement, so it gets its own.
   */
  public Table pin(TableReference table, NameResolver names) {
    return named(
        table,
        names,
        () -> {
          Cancellation statement = names.cancellation();
          Cancellation token = new Cancellation();
          Runnable unlink = statement.onCancel(() -> token.cancel("The statement was cancelled"));
          TableLocation location;
          Table opened;
          try {
            location = names.cancelledBy(token).locate(table);
            opened = byUri.get(location.uri());
            opened = opened != null ? opened : open(table, location, token);
          } finally {
            unlink.run();
            statement.check();
          }
          return Objects.requireNonNullElse(byUri.putIfAbsent(location.uri(), opened), opened);
        });
  }

  /**
   * Returns the version of a table at a number, a tag, a branch or an instant. It fails for a table
   * without versions.
   */
  public Table asOf(Table table, Object point, Cancellation cancellation) {
    return remember(
        byVersion,
        new Version(table.location(), table.version(), point),
        () -> own(opener.openAsOf(table.location(), point, cancellation)));
  }

  /** Returns the data files that a path matched at its first use. */
  public Table files(TableReference.DataFile files, NameResolver names) {
    names.checkFileAccess();
    return named(
        files,
        names,
        () -> new FileTable(files.path(), files.options(), files.types(), names.cancellation()));
  }

  /** Returns what {@link #latest} and {@link #pin} have given. */
  public List<Table> tables() {
    return List.copyOf(byUri.values());
  }

  /** Makes the next use look up its name again, and open this table anew. Open results go on. */
  void forget(TableLocation table) {
    bySpelling.clear();
    byUri.remove(table.uri());
  }

  /** Does not wait for a table that is being opened: the thread that opens it closes it. */
  @Override
  public void close() {
    closed = true;
    for (Table snapshot = owned.poll(); snapshot != null; snapshot = owned.poll()) {
      snapshot.close();
    }
  }

  /** A temporary table has no other writer, and may have been defined after the moment. */
  private Table open(TableReference table, TableLocation location, Cancellation cancellation) {
    boolean temporary =
        table instanceof TableReference.Direct && location.schema().equals(LocalObject.TEMP);
    return own(
        temporary
            ? opener.open(location, cancellation)
            : atOneMoment.apply(location, cancellation));
  }

  private Table named(TableReference table, NameResolver names, Supplier<Table> open) {
    return remember(bySpelling, new Spelling(names.currentSchema(), table), open);
  }

  /** Holds no lock while it opens, since that may take long. The first thread to finish wins. */
  private <K> Table remember(Map<K, Table> known, K key, Supplier<Table> open) {
    Table snapshot = known.get(key);
    if (snapshot == null) {
      snapshot = open.get();
      snapshot = Objects.requireNonNullElse(known.putIfAbsent(key, snapshot), snapshot);
    }
    checkOpen();
    return snapshot;
  }

  private Table own(Table snapshot) {
    owned.add(snapshot);
    checkOpen();
    return snapshot;
  }

  private void checkOpen() {
    if (closed) {
      close();
      throw SqlState.OBJECT_CLOSED.error("The statement is closed");
    }
  }
}
