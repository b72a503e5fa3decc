package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.table.Conflicts;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.CommitBuilder;
import org.lance.Dataset;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.CreateTableVersionRequest;
import org.lance.namespace.model.CreateTableVersionResponse;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.DescribeTableVersionRequest;
import org.lance.namespace.model.DescribeTableVersionResponse;
import org.lance.namespace.model.ListTableVersionsRequest;
import org.lance.namespace.model.ListTableVersionsResponse;
import org.lance.namespace.model.TableVersion;
import org.lance.operation.Operation;
import org.slf4j.LoggerFactory;

/**
 * Makes a commit fail unless it directly follows the version of its handle. Lance lays an overwrite
 * over whatever others have committed meanwhile, and its Java SDK cannot forbid that. But it leaves
 * the last step of a commit to a catalog that keeps versions, so the gate acts as one.
 */
public final class VersionGate implements LanceNamespace {
  private final TableLocation table;
  private final String uri;
  private final long next;
  private volatile @Nullable QueryException refusal;
  private volatile boolean linked;

  private VersionGate(TableLocation table, Dataset dataset) {
    this.table = table;
    this.uri = dataset.uri();
    this.next = dataset.version() + 1;
  }

  /** On an object store, only Lance or a catalog can put a manifest in place. */
  public static boolean canGuard(TableLocation table) {
    return versionCatalog(table) != null || (LocalFiles.isLocal(table.uri()) && canBeCalledBack());
  }

  /** Lance's threads look for the classes of a callback in the system class loader alone. */
  private static boolean canBeCalledBack() {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    try {
      return Class.forName(LanceNamespace.class.getName(), false, system) == LanceNamespace.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /**
   * Is {@link CommitAttempt#send}, with {@code 40001} if the handle's version is not the latest.
   *
   * @param settings adds the caller's own to the commit
   */
  public static long send(
      UnaryOperator<CommitBuilder> settings,
      Dataset dataset,
      TableLocation table,
      Operation operation) {
    VersionGate gate = new VersionGate(table, dataset);
    CatalogLink versionCatalog = versionCatalog(table);
    // A commit to a handle would ignore the catalog that it is given.
    CommitBuilder commit =
        settings
            .apply(new CommitBuilder(dataset.uri(), SharedAllocator.get()))
            .namespaceClient(LentClients.forCallbacks(gate))
            .tableId(versionCatalog == null ? List.of(table.name()) : versionCatalog.id())
            .namespaceClientManagedVersioning(true);
    try {
      return CommitAttempt.send(commit, dataset, table, operation);
    } catch (QueryException e) {
      if (gate.linked) {
        return gate.next;
      }
      // Lance reports any failure of a catalog as a conflict.
      throw Objects.requireNonNullElse(gate.refusal, e);
    }
  }

  @Override
  public void initialize(Map<String, String> properties, BufferAllocator allocator) {
    throw new UnsupportedOperationException("A gate is made for one commit");
  }

  @Override
  public String namespaceId() {
    return "version " + next + " of " + table;
  }

  @Override
  public DescribeTableResponse describeTable(DescribeTableRequest request) {
    CatalogLink versionCatalog = versionCatalog(table);
    return versionCatalog == null
        ? new DescribeTableResponse().location(uri)
        : versionCatalog.client().describeTable(request);
  }

  /** Given no versions, Lance looks for them in the table's folder. */
  @Override
  public ListTableVersionsResponse listTableVersions(ListTableVersionsRequest request) {
    CatalogLink versionCatalog = versionCatalog(table);
    return versionCatalog == null
        ? new ListTableVersionsResponse().versions(List.of())
        : versionCatalog.client().listTableVersions(request);
  }

  /** Lance asks for the handle's version only if it has found a later one. */
  @Override
  public DescribeTableVersionResponse describeTableVersion(DescribeTableVersionRequest request) {
    CatalogLink versionCatalog = versionCatalog(table);
    if (versionCatalog == null) {
      throw overtaken();
    }
    return versionCatalog.client().describeTableVersion(request);
  }

  @Override
  public CreateTableVersionResponse createTableVersion(CreateTableVersionRequest request) {
    if (request.getVersion() != next) {
      throw overtaken();
    }
    CatalogLink versionCatalog = versionCatalog(table);
    if (versionCatalog != null) {
      return versionCatalog.client().createTableVersion(request);
    }
    // A staged manifest has its final name, followed by a dash and a UUID.
    String staged = request.getManifestPath();
    String published = staged.substring(0, staged.indexOf('-', staged.lastIndexOf('/') + 1));
    publish(file(staged), file(published));
    return new CreateTableVersionResponse()
        .version(
            new TableVersion()
                .version(next)
                .manifestPath(published)
                .manifestSize(request.getManifestSize()));
  }

  /** Links, as Lance does, because a move would replace another writer's manifest. */
  private void publish(Path staged, Path published) {
    try {
      Files.createLink(published, staged);
      linked = true;
    } catch (FileAlreadyExistsException e) {
      throw overtaken();
    } catch (IOException e) {
      throw refuse(FileFailures.stateOf(e).error("Cannot write table " + table + ": " + e, e));
    }
    try {
      Files.delete(staged);
    } catch (IOException e) {
      LoggerFactory.getLogger(VersionGate.class).warn("An unused file stays: {}", e.toString());
    }
  }

  private Path file(String manifest) {
    String name = manifest.substring(manifest.lastIndexOf('/') + 1);
    return Objects.requireNonNull(LocalFiles.resolve(uri, "_versions")).resolve(name);
  }

  private QueryException overtaken() {
    return refuse(Conflicts.conflict(table, "changed it meanwhile"));
  }

  private QueryException refuse(QueryException reason) {
    refusal = reason;
    return reason;
  }

  private static @Nullable CatalogLink versionCatalog(TableLocation table) {
    CatalogLink catalog = table.catalog();
    return catalog != null && catalog.keepsVersions() ? catalog : null;
  }
}
