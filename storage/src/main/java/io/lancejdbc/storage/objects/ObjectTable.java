package io.lancejdbc.storage.objects;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.storage.table.TableOptions;
import io.lancejdbc.storage.table.Warnings;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The hidden table of one schema, which the first change creates. */
public record ObjectTable(Catalog catalog, TableOpener opener, SchemaPath schema)
    implements SchemaObjects {
  /** A reader whose version goes meanwhile reads the next. */
  private static final Map<String, @Nullable String> RETENTION =
      Map.of("lance.auto_cleanup.retain_versions", "16", "lance.auto_cleanup.interval", "16");

  /** The rows that were last read, by the table's URI. */
  private static final Cache<String, ObjectRows> KNOWN =
      CacheBuilder.newBuilder().maximumSize(256).softValues().build();

  @Override
  public ObjectSet read() {
    return read(catalog.mayHaveObjects(schema) ? catalog.locateObjects(schema) : null);
  }

  private ObjectSet read(@Nullable TableLocation location) {
    if (location == null) {
      return ObjectSet.EMPTY;
    }
    return retrying(
        () -> {
          try (Table table = open(location)) {
            return table == null ? ObjectSet.EMPTY : rows(table).objects();
          }
        });
  }

  @Override
  public ObjectSet update(UnaryOperator<ObjectSet> change) {
    Catalog writable = catalog.forChanges();
    return retrying(
        () -> {
          TableLocation location = writable.locateObjects(schema);
          return location == null
              ? create(writable, change)
              : TableLocks.alone(
                  location, catalog.cancellation(), () -> commit(writable, location, change));
        });
  }

  @Override
  public SchemaObjects cancelledBy(Cancellation token) {
    return new ObjectTable(catalog.cancelledBy(token), opener, schema);
  }

  private ObjectSet commit(
      Catalog writable, TableLocation location, UnaryOperator<ObjectSet> change) {
    try (Table table = open(location);
        ExecutionContext context = newContext()) {
      if (table == null) {
        return create(writable, change);
      }
      ObjectRows rows = rows(table);
      ObjectSet before = rows.objects();
      Map<String, StoredObject> changed = change.apply(before).byId();
      if (changed.equals(before.byId())) {
        return before;
      }
      CatalogLink link = location.catalog();
      boolean served = link != null && link.server() != null;
      if (!served && !table.properties().keySet().containsAll(RETENTION.keySet())) {
        table.definitions(context).setProperties(RETENTION);
      }
      ObjectSet after = new ObjectSet(before.place(), before.revision() + 1, changed);
      rows.changesTo(after).commit(table, context);
      return after;
    }
  }

  private ObjectSet create(Catalog writable, UnaryOperator<ObjectSet> change) {
    ObjectSet first = change.apply(ObjectSet.EMPTY);
    if (first.byId().isEmpty()) {
      return first;
    }
    TableDefinition definition =
        new TableDefinition(ObjectRows.COLUMNS, List.of(), null, TableOptions.UNKNOWN);
    try (ExecutionContext context = newContext()) {
      writable
          .changes(context)
          .createObjectTable(
              schema, place -> opener.create(place, definition, ObjectRows.all(first), context));
    } catch (QueryException e) {
      throw e.state() == SqlState.TABLE_EXISTS
          ? SqlState.CONFLICT.error("Another writer is changing schema " + schema, e)
          : e;
    }
    // The table has its URI only now.
    return read(writable.locateObjects(schema));
  }

  /** Returns null for a name that is only declared so far. */
  private @Nullable Table open(TableLocation location) {
    try {
      return opener.open(location, catalog.cancellation());
    } catch (QueryException e) {
      if (e.state() != SqlState.NO_SUCH_TABLE) {
        throw e;
      }
      return null;
    }
  }

  private ObjectRows rows(Table table) {
    TableLocation location = table.location();
    ObjectRows rows = KNOWN.getIfPresent(location.uri());
    if (rows != null
        && rows.version() == table.version()
        && rows.commitId().equals(table.commitId())) {
      return rows;
    }
    try (ExecutionContext context = newContext()) {
      rows = ObjectRows.read(table, context);
    } catch (QueryException e) {
      try (Table latest = open(location)) {
        throw latest != null && latest.version() == table.version()
            ? e
            : Conflicts.changed(location);
      }
    }
    KNOWN.put(location.uri(), rows);
    return rows;
  }

  private <T> T retrying(Supplier<T> attempt) {
    Retries retries = new Retries(catalog.cancellation());
    while (true) {
      try {
        return attempt.get();
      } catch (QueryException e) {
        retries.pauseOrThrow(e);
      }
    }
  }

  /** Syncs whatever the connection's setting, since other connections use what it reserves. */
  private ExecutionContext newContext() {
    Path temp = Path.of(System.getProperty("java.io.tmpdir"));
    return new ExecutionContext(
        new ExecutionSettings(ZoneOffset.UTC, schema.jdbcName(), 1, Long.MAX_VALUE, temp),
        List.of(),
        catalog.cancellation(),
        Map.of(Clones.class, Clones.NONE, Warnings.class, new Warnings(message -> {})));
  }
}
