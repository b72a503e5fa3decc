package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.lakehouse.Entry;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.lakehouse.LakehouseNamespace;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.client.NamespaceErrors;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.config.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.DeregisterTableRequest;
import org.lance.namespace.model.DeregisterTableResponse;
import org.lance.namespace.model.RegisterTableRequest;
import org.slf4j.LoggerFactory;

/**
 * Changes a {@link LakehouseNamespace}. Each new table gets a folder of its own, and only such a
 * folder is ever deleted.
 */
final class LakehouseChanges extends ClientChanges {
  /** The property that names the folder made for a table. A drop deletes only that folder. */
  private static final String OWN_FOLDER = "lance-jdbc.folder";

  /** Failures that prove that the name was not registered. After any other, the files must stay. */
  private static final Set<SqlState> REFUSALS =
      Set.of(
          SqlState.TABLE_EXISTS,
          SqlState.NO_SUCH_SCHEMA,
          SqlState.NOT_PERMITTED,
          SqlState.NOT_AUTHENTICATED,
          SqlState.INVALID_ARGUMENT,
          SqlState.THROTTLED,
          SqlState.WRONG_OBJECT_TYPE);

  private final LakehouseNamespace client;

  LakehouseChanges(
      LakehouseNamespace client,
      ClientBackend backend,
      RemoteCalls calls,
      ExecutionContext context) {
    super(client, backend, calls, context);
    this.client = client;
  }

  @Override
  public void checkRemovable(List<String> id) {
    backend.ids().check(id);
  }

  @Override
  public void checkOnlyLance(List<String> namespace) {
    Set<String> others = ask("drop schema", namespace, () -> client.foreignTables(namespace));
    if (!others.isEmpty()) {
      throw SqlState.SCHEMA_NOT_EMPTY.error(
          "Schema "
              + SqlText.qualifiedName(namespace)
              + " holds "
              + SqlText.name(others.iterator().next())
              + ", which is not a Lance table; drop that with the program that made it");
    }
  }

  @Override
  public void dropNamespace(List<String> id) {
    run("drop schema", id, () -> ChangeRequests.dropNamespace(client, id));
  }

  @Override
  public NewTable reserve(List<String> id) {
    checkFree(id);
    String location = ask("create table", id, () -> client.newLocation(id));
    Creation creation = new Creation(id, location);
    if (client.mayVendFor(location)) {
      creation.registerFirst();
    }
    return creation;
  }

  @Override
  public void dropTable(List<String> id, StoredTable table, Dependents clones) {
    Entry entry = find(id);
    if (entry != null && entry.properties().containsKey(OWN_FOLDER)) {
      clones.checkDroppable(id);
    }
    DeregisterTableResponse dropped =
        calls.change(
            action("drop table", id),
            cancellation,
            () ->
                ChangeRequests.send(
                    id, () -> client.deregisterTable(new DeregisterTableRequest().id(id))));
    String folder = folder(String.valueOf(dropped.getLocation()));
    if (folder.equals(folder(table.uri()))
        && dropped.getProperties() != null
        && folder.equals(dropped.getProperties().get(OWN_FOLDER))) {
      delete(table);
    }
  }

  @Override
  public void renameTable(
      List<String> id, StoredTable table, List<String> newId, Dependents clones) {
    checkFree(newId);
    try {
      run("rename table", id, () -> ChangeRequests.rename(client, id, newId));
    } catch (QueryException e) {
      throw e.state() == SqlState.TABLE_EXISTS ? taken(newId, find(newId)) : e;
    }
  }

  @Override
  public boolean register(List<String> id, String uri) {
    if (id.size() == 1) {
      return false;
    }
    checkFree(id);
    register(id, uri, Map.of());
    return true;
  }

  private void register(List<String> id, String location, Map<String, String> properties) {
    RegisterTableRequest request =
        new RegisterTableRequest().id(id).location(location).properties(properties);
    try {
      run("create table", id, () -> ChangeRequests.send(id, () -> client.registerTable(request)));
    } catch (QueryException e) {
      if (e.state() == SqlState.TABLE_EXISTS || NamespaceErrors.mayHaveLostRace(e)) {
        Entry existing = find(id);
        if (existing != null
            && folder(existing.location()).equals(folder(location))
            && !properties.isEmpty()) {
          return;
        }
        // A view, or a table of Iceberg's in Polaris, takes a name without being found under it.
        if (existing != null || e.state() == SqlState.TABLE_EXISTS) {
          throw taken(id, existing);
        }
      }
      throw e;
    }
  }

  private <T> T ask(String verb, List<String> id, Supplier<T> request) {
    return calls.call(action(verb, id), cancellation, () -> ChangeRequests.send(id, request));
  }

  private void checkFree(List<String> id) {
    Entry existing = find(id);
    if (existing != null) {
      throw taken(id, existing);
    }
  }

  private @Nullable Entry find(List<String> id) {
    return calls.call(action("find table", id), cancellation, () -> client.find(id));
  }

  private static QueryException taken(List<String> id, @Nullable Entry existing) {
    return existing != null && existing.isLance()
        ? ChangeRequests.tableExists(id)
        : SqlState.WRONG_OBJECT_TYPE.error(
            "The name "
                + SqlText.qualifiedName(id)
                + " belongs to something that is not a Lance table; choose another");
  }

  /** Files without a name harm nobody, so a failure to delete them is only logged. */
  private void delete(StoredTable table) {
    Map<String, String> options =
        StorageOptions.overlay(calls.options().storageOptions(), table.storageOptions());
    try {
      TableFolders.delete(Stores.open(table.uri(), options));
    } catch (IOException | QueryException e) {
      LoggerFactory.getLogger(LakehouseChanges.class)
          .warn("Cannot delete the files of a table: {}", e.getMessage());
    }
  }

  private static String folder(String location) {
    String uri = LakehouseNamespace.forLance(location);
    return uri.substring(uri.lastIndexOf('/') + 1);
  }

  /** A table that gets its name once it is written, unless writing needs the name's credentials. */
  private final class Creation implements NewTable {
    private final List<String> id;
    private final String location;
    private StoredTable place;
    private boolean registered;
    private boolean keep;

    Creation(List<String> id, String location) {
      this.id = id;
      this.location = location;
      StoredTable given = new StoredTable(LakehouseNamespace.forLance(location));
      Path local = given.localPath();
      this.place = local == null ? given : new StoredTable(LocalPaths.text(local));
    }

    void registerFirst() {
      register(id, location, Map.of(OWN_FOLDER, folder(location)));
      registered = true;
      try {
        StoredTable vended = backend.locate(Ids.parent(id), Ids.name(id), cancellation);
        if (vended == null || !folder(vended.uri()).equals(folder(location))) {
          throw dropped();
        }
        place = vended;
      } catch (QueryException e) {
        close();
        throw e;
      }
    }

    @Override
    public StoredTable place() {
      return place;
    }

    @Override
    public void publish() {
      keep = true;
      if (registered) {
        keep = holdsName();
        if (!keep) {
          throw dropped();
        }
        return;
      }
      try {
        register(id, location, Map.of(OWN_FOLDER, folder(location)));
      } catch (QueryException e) {
        keep = !REFUSALS.contains(e.state());
        throw e;
      }
    }

    @Override
    public void close() {
      if (keep) {
        return;
      }
      try {
        if (registered && holdsName()) {
          calls.run(
              action("drop table", id),
              new Cancellation(),
              () -> ChangeRequests.deregister(client, id));
        }
        delete(place);
      } catch (QueryException e) {
        LoggerFactory.getLogger(LakehouseChanges.class)
            .warn("Cannot remove the name of a table that was not created: {}", e.getMessage());
      }
    }

    private boolean holdsName() {
      Entry existing =
          calls.call(action("find table", id), new Cancellation(), () -> client.find(id));
      return existing != null && folder(existing.location()).equals(folder(location));
    }

    private QueryException dropped() {
      return SqlState.CONFLICT.error(
          "Table " + SqlText.qualifiedName(id) + " was dropped while it was created");
    }
  }
}
