package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.PercentEncoding;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.client.NamespaceErrors;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.table.TableLocks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.model.DeclareTableRequest;
import org.lance.namespace.model.DeclareTableResponse;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.DropTableRequest;
import org.lance.namespace.model.RegisterTableRequest;

/** Changes any {@link LanceNamespace}, without relying on a request's mode, which many ignore. */
sealed class ClientChanges implements Changes permits LakehouseChanges {
  /** Marks a registered table whose data the catalog does not own. */
  private static final String EXTERNAL = "lance-jdbc.external";

  private final LanceNamespace client;
  final ClientBackend backend;
  final RemoteCalls calls;
  final Cancellation cancellation;
  private final boolean sync;

  ClientChanges(
      LanceNamespace client, ClientBackend backend, RemoteCalls calls, ExecutionContext context) {
    this.client = client;
    this.backend = backend;
    this.calls = calls;
    this.cancellation = context.cancellation();
    this.sync = context.settings().synchronous();
  }

  @Override
  public void checkNewId(List<String> id) {
    StorableNames.checkNew(id, backend.ids(), backend.spacesSurvive);
    // The service may be backed by a directory, which needs the standard delimiter to be free too.
    ObjectIds.STANDARD.check(id);
  }

  @Override
  public void checkRemovable(List<String> id) {
    StorableNames.check(id, backend.ids(), backend.spacesSurvive, "it cannot be removed safely");
  }

  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    try {
      run("create schema", id, () -> ChangeRequests.createNamespace(client, id, properties));
    } catch (QueryException e) {
      // The loser of a race for a name gets an untyped error.
      if (NamespaceErrors.mayHaveLostRace(e)
          && backend.namespaces(Ids.parent(id), cancellation).contains(Ids.name(id))) {
        throw SqlState.SCHEMA_EXISTS.error(
            "Schema " + SqlText.qualifiedName(id) + " already exists");
      }
      throw e;
    }
  }

  @Override
  public void dropNamespace(List<String> id) {
    for (String name : backend.declaredTables(id, cancellation)) {
      List<String> declared = Ids.child(id, name);
      checkRemovable(declared);
      run("drop table", declared, () -> drop(declared));
    }
    run("drop schema", id, () -> ChangeRequests.dropNamespace(client, id));
  }

  @Override
  public NewTable reserve(List<String> id) {
    if (backend.isServed()) {
      // A server names a table in the request that creates it.
      return () -> backend.served(id, null);
    }
    // A directory would declare the name over another program's folder, and delete that folder if
    // the CREATE failed.
    StoredTable known = locate(id);
    if (known != null) {
      return new DeclaredTable(id, known, sync, () -> {});
    }
    StoredTable declared;
    try {
      declared = calls.call(action("declare table", id), cancellation, () -> declare(id));
    } catch (QueryException e) {
      StoredTable existing =
          e.state() == SqlState.TABLE_EXISTS || NamespaceErrors.mayHaveLostRace(e)
              ? locate(id)
              : null;
      if (existing == null) {
        throw e;
      }
      return new DeclaredTable(id, existing, sync, () -> {});
    }
    return new DeclaredTable(
        id,
        declared,
        sync,
        () -> calls.run(action("drop table", id), new Cancellation(), () -> drop(id)));
  }

  @Override
  public void dropTable(List<String> id, StoredTable table, Dependents clones) {
    String action = action("drop table", id);
    if (calls.call(action, cancellation, () -> isMarkedExternal(describe(id)))
        || isNestedInDirectory(table)) {
      calls.run(action, cancellation, () -> ChangeRequests.deregister(client, id));
    } else {
      clones.checkDroppable(id);
      // The catalog deletes the files one by one, which a commit must not come between.
      TableLocks.alone(
          new TableLocation("", Ids.name(id), table.uri(), Map.of()),
          cancellation,
          () -> {
            calls.run(action, cancellation, () -> dropOwned(id, table));
            return true;
          });
    }
  }

  @Override
  public void renameTable(
      List<String> id, StoredTable table, List<String> newId, Dependents clones) {
    run(
        "rename table",
        id,
        () -> {
          try {
            ChangeRequests.rename(client, id, newId);
          } catch (RuntimeException e) {
            if (!NamespaceErrors.isUnsupported(e)) {
              throw e;
            }
            registerAgain(id, table, newId);
          }
        });
  }

  @Override
  public boolean register(List<String> id, String uri) {
    RegisterTableRequest request =
        new RegisterTableRequest().id(id).location(uri).properties(Map.of(EXTERNAL, "true"));
    return calls.change(
        action("register table", id),
        cancellation,
        () -> {
          try {
            ChangeRequests.send(id, () -> client.registerTable(request));
          } catch (RuntimeException e) {
            if (NamespaceErrors.isUnsupported(e)
                || NamespaceErrors.codeOf(e) == ErrorCode.INVALID_INPUT) {
              return false;
            }
            throw e;
          }
          // Without the mark, a later DROP TABLE would delete the data.
          boolean marked = isMarkedExternal(describe(id));
          if (!marked) {
            ChangeRequests.deregister(client, id);
          }
          return marked;
        });
  }

  /** A directory lists another program's folder, but drops it only once it is registered. */
  private void dropOwned(List<String> id, StoredTable table) {
    try {
      drop(id);
    } catch (QueryException e) {
      String folder = Ids.name(id) + DirectoryLayout.TABLE_SUFFIX;
      if (e.state() != SqlState.NO_SUCH_TABLE || id.size() > 1 || !folder(table).equals(folder)) {
        throw e;
      }
      ChangeRequests.register(client, id, folder);
      drop(id);
    }
  }

  /**
   * Renames by registering the folder under the new name. That is safe only in a directory's child
   * schemas, whose tables are found through the manifest and not by their folder's name.
   */
  private void registerAgain(List<String> id, StoredTable table, List<String> newId) {
    String folder = folder(table);
    if (id.size() == 1 || newId.size() == 1 || !folder.matches("\\p{XDigit}{8}_.*\\$.*")) {
      throw ChangeRequests.cannotRename(id, "the catalog has no such operation");
    }
    ChangeRequests.register(client, newId, folder);
    boolean same = table.uri().equals(describe(newId).getLocation());
    ChangeRequests.deregister(client, same ? id : newId);
    if (!same) {
      throw ChangeRequests.cannotRename(id, "the catalog has no such operation");
    }
  }

  private StoredTable declare(List<String> id) {
    DeclareTableResponse response =
        ChangeRequests.send(
            id, () -> client.declareTable(new DeclareTableRequest().id(id).vendCredentials(true)));
    return backend.stored(
        id, response.getLocation(), response.getStorageOptions(), response.getManagedVersioning());
  }

  private void drop(List<String> id) {
    ChangeRequests.send(id, () -> client.dropTable(new DropTableRequest().id(id)));
  }

  private DescribeTableResponse describe(List<String> id) {
    return ChangeRequests.send(id, () -> client.describeTable(new DescribeTableRequest().id(id)));
  }

  private static boolean isMarkedExternal(DescribeTableResponse table) {
    return table.getProperties() != null && table.getProperties().containsKey(EXTERNAL);
  }

  /**
   * Tells whether a table is external to a local directory. A directory does not store the {@link
   * #EXTERNAL} property, but its own tables lie right beside its manifest.
   */
  private static boolean isNestedInDirectory(StoredTable table) {
    Path dataset = table.localPath();
    for (Path above = dataset == null ? null : dataset.getParent();
        dataset != null && above != null;
        above = above.getParent()) {
      if (DirectoryLayout.isDataset(above.resolve(DirectoryLayout.MANIFEST))) {
        return !above.equals(dataset.getParent()) || !DirectoryLayout.isOwnFolder(folder(table));
      }
    }
    return false;
  }

  private static String folder(StoredTable table) {
    return PercentEncoding.decode(table.uri().substring(table.uri().lastIndexOf('/') + 1));
  }

  private @Nullable StoredTable locate(List<String> id) {
    return backend.locate(Ids.parent(id), Ids.name(id), cancellation);
  }

  void run(String verb, List<String> id, Runnable request) {
    calls.run(action(verb, id), cancellation, request);
  }

  static String action(String verb, List<String> id) {
    return verb + " " + SqlText.qualifiedName(id);
  }
}
