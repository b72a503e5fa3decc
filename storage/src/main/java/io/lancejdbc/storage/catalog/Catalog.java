package io.lancejdbc.storage.catalog;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.commit.joint.CatalogCommits;
import io.lancejdbc.storage.config.Address;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.config.Secrets;
import io.lancejdbc.storage.config.StorageOptions;
import io.lancejdbc.storage.namespace.Backend;
import io.lancejdbc.storage.namespace.DatasetBackend;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.table.Clones;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;

/**
 * The schemas and tables that one connection sees. Names are exact here, lists are sorted, answers
 * are never stale, and only {@link #changes} writes. Any thread may call.
 */
public final class Catalog implements AutoCloseable {
  /** The table that holds a schema's views and sequences. It is neither listed nor located. */
  static final String OBJECTS = "__lance_jdbc";

  /** Ends the listing of a faulty service that reports children for every namespace. */
  private static final int MAX_SCHEMA_DEPTH = 100;

  private static final Pattern OTHER_FILE =
      Pattern.compile("(?i)\\.(parquet|csv|tsv|json|jsonl|ndjson)(\\.gz)?$");

  private final Backend backend;
  private final List<String> root;
  private final Map<String, String> storageOptions;
  private final Cancellation cancellation;

  /**
   * The schemas that a statement's listings showed to have no objects; null outside a statement.
   */
  private final @Nullable Set<SchemaPath> withoutObjects;

  private Catalog(
      Backend backend,
      List<String> root,
      Map<String, String> storageOptions,
      Cancellation cancellation,
      @Nullable Set<SchemaPath> withoutObjects) {
    this.withoutObjects = withoutObjects;
    this.backend = backend;
    this.root = root;
    this.storageOptions = storageOptions;
    this.cancellation = cancellation;
  }

  /** Opens a catalog, and fails if it cannot be reached or lacks the {@code parent} namespace. */
  public static Catalog open(CatalogOptions options) {
    List<String> root = parentLevels(options);
    Catalog catalog =
        new Catalog(
            Backends.open(options, root), root, options.storageOptions(), new Cancellation(), null);
    try {
      if (!catalog.rootExists()) {
        throw SqlState.NO_SUCH_SCHEMA.error(
            "Schema " + options.parent() + " of the property parent does not exist");
      }
      return catalog;
    } catch (RuntimeException e) {
      catalog.close();
      throw e;
    }
  }

  /** Returns one statement's view, whose waits end on cancellation. It needs no closing. */
  public Catalog cancelledBy(Cancellation token) {
    return new Catalog(
        backend,
        root,
        storageOptions,
        token,
        Objects.requireNonNullElseGet(withoutObjects, ConcurrentHashMap::newKeySet));
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Returns the view for a statement that writes: through any server, without the library. */
  public Catalog forChanges() {
    Backend served = backend.standby();
    return served == null || NativeRuntime.hasLibrary()
        ? this
        : new Catalog(served, root, storageOptions, cancellation, withoutObjects);
  }

  public List<SchemaPath> childSchemas(SchemaPath parent) {
    return backend.namespaces(namespace(parent), cancellation).stream()
        .sorted()
        .map(parent::child)
        .toList();
  }

  /** Returns the root and then every schema below it, each before its children. */
  public List<SchemaPath> allSchemas() {
    List<SchemaPath> schemas = new ArrayList<>();
    collect(SchemaPath.ROOT, schemas);
    return schemas;
  }

  public List<String> tables(SchemaPath schema) {
    Collection<String> names = backend.tables(namespace(schema), cancellation);
    if (withoutObjects != null && !names.contains(OBJECTS)) {
      withoutObjects.add(schema);
    }
    return names.stream().filter(name -> !isHidden(name)).sorted().toList();
  }

  /** Tells, without a request, whether a schema may have views or sequences. */
  public boolean mayHaveObjects(SchemaPath schema) {
    return isChangeable() && (withoutObjects == null || !withoutObjects.contains(schema));
  }

  /** Finds the table of a schema's views and sequences; null if there is none. */
  public @Nullable TableLocation locateObjects(SchemaPath schema) {
    TableLocation table = find(schema, OBJECTS);
    if (withoutObjects != null) {
      withoutObjects.remove(schema);
    }
    return table;
  }

  private boolean isHidden(String name) {
    return name.equalsIgnoreCase(OBJECTS) && isChangeable();
  }

  /** Refuses, without a request, a schema that the backend's ids cannot spell. */
  public void checkUsable(SchemaPath schema) {
    backend.ids().check(schema.levels());
  }

  /** Finds a table without opening it; null if there is none. */
  public @Nullable TableLocation locate(SchemaPath schema, String name) {
    return isHidden(name) ? null : find(schema, name);
  }

  private @Nullable TableLocation find(SchemaPath schema, String name) {
    StoredTable table;
    try {
      table = backend.locate(namespace(schema), name, cancellation);
    } catch (QueryException e) {
      // A service may withhold a table's location or its credentials, and still serve its rows.
      boolean withheld = e.state() == SqlState.IO_ERROR || e.state() == SqlState.NOT_PERMITTED;
      Backend served = backend.standby();
      if (!withheld || served == null || NativeRuntime.hasLibrary()) {
        throw e;
      }
      table = served.locate(namespace(schema), name, cancellation);
    }
    return table == null ? null : location(schema, name, table);
  }

  /** Tells whether this is a namespace, and not a single dataset. */
  public boolean isChangeable() {
    return backend.isChangeable();
  }

  /** Tells whether a remote catalog answers and accepts the caller; zero means no further limit. */
  public boolean answersWithin(Duration limit) {
    Cancellation deadline = new Cancellation();
    if (!limit.isZero()) {
      CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> deadline.cancel("No answer in time"));
    }
    try {
      backend.probe(root, deadline);
      return true;
    } catch (QueryException e) {
      return false;
    }
  }

  /** Returns a {@code LanceNamespace} for an application to use; null for a single dataset. */
  public @Nullable Object lendClient(BooleanSupplier readOnly) {
    LanceNamespace client = backend.client();
    return client == null
        ? null
        : LentClients.forApplication(client, cancellation::isCancelled, readOnly);
  }

  /** Returns the search for the clones that are tables of this catalog. */
  public Clones clones() {
    return new CatalogClones(this, cancellation);
  }

  public CatalogCommits commits() {
    return new CatalogCommits(backend.directory());
  }

  public CatalogChanges changes(ExecutionContext context) {
    return new CatalogChanges(this, backend.changes(context), cancellation);
  }

  TableLocation location(SchemaPath schema, String name, StoredTable table) {
    Map<String, String> storage = StorageOptions.overlay(storageOptions, table.storageOptions());
    return new TableLocation(
        schema.jdbcName(), name, table.uri(), storage, table.catalog(), table.standby());
  }

  /** Returns the location of a dataset that SQL names by its path or URI. */
  public TableLocation locatePath(String path) {
    if (path.isEmpty()) {
      throw SqlState.NO_SUCH_TABLE.error("The path of a dataset cannot be empty");
    }
    if (OTHER_FILE.matcher(path).find()) {
      throw SqlState.NOT_SUPPORTED.error(
          SqlText.string(Secrets.redactUri(path))
              + " is not a Lance dataset; such a file can only be queried and copied");
    }
    Address address = Address.parse(path, SqlState.NO_SUCH_TABLE);
    if (address instanceof Address.Local local) {
      String uri = LocalPaths.text(local.path());
      return new TableLocation("", DatasetBackend.tableName(uri), uri, Map.of());
    }
    if (address instanceof Address.ObjectStore store) {
      return new TableLocation(
          "", DatasetBackend.tableName(store.uri()), store.uri(), storageOptions);
    }
    throw SqlState.NOT_SUPPORTED.error(
        "A path in SQL must be local or on an object store; open a REST service by the JDBC URL");
  }

  @Override
  public void close() {
    cancellation.cancel("The connection was closed");
    backend.close();
  }

  private void collect(SchemaPath schema, List<SchemaPath> schemas) {
    if (schema.levels().size() > MAX_SCHEMA_DEPTH) {
      throw SqlState.TOO_COMPLEX.error(
          "The catalog nests schemas more than " + MAX_SCHEMA_DEPTH + " deep, or without end");
    }
    schemas.add(schema);
    for (SchemaPath child : childSchemas(schema)) {
      collect(child, schemas);
    }
  }

  /** Returns the schema at some levels from the backend's root; null if it is out of sight. */
  public @Nullable SchemaPath schemaOf(List<String> namespace) {
    return namespace.size() >= root.size() && namespace.subList(0, root.size()).equals(root)
        ? new SchemaPath(namespace.subList(root.size(), namespace.size()))
        : null;
  }

  /** Returns a schema's levels from the backend's root, which no property changes. */
  public List<String> namespace(SchemaPath schema) {
    return root.isEmpty()
        ? schema.levels()
        : ImmutableList.<String>builder().addAll(root).addAll(schema.levels()).build();
  }

  /** Lists the root's contents first, because the user may have no right to list its parent. */
  private boolean rootExists() {

    return root.isEmpty()
        || !backend.namespaces(root, cancellation).isEmpty()
        || !backend.tables(root, cancellation).isEmpty()
        || backend.namespaces(Ids.parent(root), cancellation).contains(Ids.name(root));
  }

  /** Reads {@code parent} as a JDBC name, or as an id as Lance's other connectors do. */
  private static List<String> parentLevels(CatalogOptions options) {
    String parent = options.parent();
    if (parent.isEmpty()) {
      return List.of();
    }
    if (parent.contains(options.delimiter())) {
      return new ObjectIds(options.delimiter()).split(parent);
    }
    SchemaPath path = SchemaPath.parse(parent);
    return path == null ? List.of(parent) : path.levels();
  }
}
