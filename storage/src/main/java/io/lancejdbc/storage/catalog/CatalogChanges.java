package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.history.BasePaths;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.Dependents;
import io.lancejdbc.storage.namespace.NewTable;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.namespace.TableFolders;
import io.lancejdbc.storage.table.Clones;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Creates, drops and renames the schemas and tables of a catalog. Names are exact, and the caller
 * has looked for parents and duplicates, since the backends do not.
 */
public final class CatalogChanges {
  private final Catalog catalog;
  private final Changes changes;

  private final Cancellation cancellation;

  /** Spares a statement that drops many tables a search of the catalog for each. */
  private final Map<Boolean, Clones.Found> borrowers = new HashMap<>();

  CatalogChanges(Catalog catalog, Changes changes, Cancellation cancellation) {
    this.cancellation = cancellation;
    this.catalog = catalog;
    this.changes = changes;
  }

  /** Refuses, without a request, a name that the backend could not keep intact. */
  public void checkNewName(SchemaPath schema, String name) {
    if (name.equalsIgnoreCase(Catalog.OBJECTS)) {
      throw SqlState.UNUSABLE_NAME
          .error("The name " + name + " is reserved for a schema's views and sequences")
          .about(name);
    }
    changes.checkNewId(id(schema, name));
  }

  /** Refuses a table or schema that could not be dropped or renamed without harm to another. */
  public void checkRemovable(SchemaPath schema, String name) {
    changes.checkRemovable(id(schema, name));
  }

  /** Refuses to drop a schema that holds tables of other formats. */
  public void checkOnlyLance(SchemaPath schema) {
    changes.checkOnlyLance(catalog.namespace(schema));
  }

  public void createSchema(SchemaPath parent, String name, Map<String, String> properties) {
    checkNewName(parent, name);
    changes.createNamespace(id(parent, name), properties);
  }

  /** Drops a schema that has no tables and no children, with its views and sequences. */
  public void dropSchema(SchemaPath parent, String name) {
    checkRemovable(parent, name);
    SchemaPath schema = parent.child(name);
    TableLocation objects = catalog.mayHaveObjects(schema) ? catalog.locateObjects(schema) : null;
    if (objects != null) {
      changes.dropTable(id(schema, Catalog.OBJECTS), stored(objects), List::of);
    }
    changes.dropNamespace(id(parent, name));
  }

  /** Writes a dataset, and only then gives it its name. A failure leaves no table. */
  public <T> T createTable(SchemaPath schema, String name, Function<TableLocation, T> writer) {
    checkNewName(schema, name);
    return create(schema, name, writer);
  }

  /** As {@link #createTable}, for the table of a schema's views and sequences. */
  public <T> T createObjectTable(SchemaPath schema, Function<TableLocation, T> writer) {
    changes.checkNewId(id(schema, Catalog.OBJECTS));
    return create(schema, Catalog.OBJECTS, writer);
  }

  private <T> T create(SchemaPath schema, String name, Function<TableLocation, T> writer) {
    try (NewTable table = changes.reserve(id(schema, name))) {
      T result = writer.apply(catalog.location(schema, name, table.place()));
      table.publish();
      return result;
    }
  }

  /** Names a dataset that a drop will leave alone; false if the backend cannot hold it. */
  public boolean registerTable(SchemaPath schema, String name, String uri) {
    checkNewName(schema, name);
    return changes.register(id(schema, name), uri);
  }

  public void dropTable(SchemaPath schema, String name) {
    checkRemovable(schema, name);
    TableLocation table = locate(schema, name);
    changes.dropTable(id(schema, name), stored(table), clonesOf(table));
  }

  public void renameTable(SchemaPath schema, String name, SchemaPath newSchema, String newName) {
    checkRemovable(schema, name);
    checkNewName(newSchema, newName);
    TableLocation table = locate(schema, name);
    changes.renameTable(id(schema, name), stored(table), id(newSchema, newName), clonesOf(table));
  }

  /** Removes the names and folders that killed processes have left. It never fails. */
  public void removeLeftovers() {
    changes.removeLeftovers();
  }

  private TableLocation locate(SchemaPath schema, String name) {
    TableLocation location = catalog.locate(schema, name);
    if (location == null) {
      throw SqlState.NO_SUCH_TABLE
          .error("Table " + SqlText.name(name) + " does not exist in schema " + schema)
          .about(SqlText.name(name));
    }
    return location;
  }

  private static StoredTable stored(TableLocation table) {
    return new StoredTable(table.uri(), table.storageOptions());
  }

  private Dependents clonesOf(TableLocation table) {
    Store folder = TableStores.of(table);
    return () ->
        borrowers
            .computeIfAbsent(folder.isRemote(), new CatalogClones(catalog, cancellation)::borrowers)
            .clones()
            .stream()
            .filter(other -> BasePaths.pointInto(other.latest(), folder))
            .map(Clones.Clone::location)
            .filter(other -> TableFolders.isDataset(TableStores.of(other)))
            .toList();
  }

  private List<String> id(SchemaPath schema, String name) {
    return Ids.child(catalog.namespace(schema), name);
  }
}
