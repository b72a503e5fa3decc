package io.lancejdbc.testing;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.CreateNamespaceRequest;
import org.lance.namespace.model.DeclareTableRequest;
import org.lance.namespace.model.DeregisterTableRequest;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DropNamespaceRequest;
import org.lance.namespace.model.DropTableRequest;
import org.lance.namespace.model.ListNamespacesRequest;
import org.lance.namespace.model.ListTablesRequest;

/** Changes a catalog through the namespace API alone, as another program would. */
public final class SdkCatalog implements AutoCloseable {
  /** The one column of the tables made here. */
  public static final List<TableColumn> LABEL = List.of(column("label", DataType.VARCHAR));

  private final LanceNamespace namespace;
  private final List<String> parent;
  private final Runnable release;

  /** Opens a directory with the SDK's client. */
  public SdkCatalog(Path root, boolean manifest) {
    NativeRuntime.ensureLoaded();
    BufferAllocator allocator = ArrowMemory.newRootAllocator();
    DirectoryNamespace directory = new DirectoryNamespace();
    directory.initialize(
        Map.of("root", root.toString(), "manifest_enabled", String.valueOf(manifest)), allocator);
    namespace = directory;
    parent = List.of();
    release =
        () -> {
          directory.close();
          allocator.close();
        };
  }

  /** Borrows a client, and takes one of its schemas as the root. */
  public SdkCatalog(LanceNamespace client, String schema) {
    namespace = client;
    parent = List.of(schema);
    release = () -> {};
  }

  /** Writes a dataset of one row, without telling any namespace. */
  public static void writeLabel(Path dataset, String label) {
    LanceTables.write(dataset, LABEL, List.of(row(label)));
  }

  public void createSchema(String... levels) {
    namespace.createNamespace(new CreateNamespaceRequest().id(whole(levels)));
  }

  public void dropSchema(String... levels) {
    namespace.dropNamespace(new DropNamespaceRequest().id(whole(levels)));
  }

  /** Reserves a table's name, and returns where its dataset belongs. */
  public Path declareTable(String... id) {
    return LocalPaths.parse(
        namespace.declareTable(new DeclareTableRequest().id(whole(id))).getLocation());
  }

  /** Creates a table whose one row is its own id, joined by slashes. */
  public Path createTable(String... id) {
    Path dataset = declareTable(id);
    writeLabel(dataset, String.join("/", id));
    return dataset;
  }

  public void dropTable(String... id) {
    if (namespace instanceof DirectoryNamespace) {
      namespace.dropTable(new DropTableRequest().id(whole(id)));
    } else {
      namespace.deregisterTable(new DeregisterTableRequest().id(whole(id)));
    }
  }

  /** Returns the label in each table of each schema. */
  public Map<String, Map<String, String>> labels() {
    Map<String, Map<String, String>> labels = new TreeMap<>();
    for (String schema :
        namespace.listNamespaces(new ListNamespacesRequest().id(whole())).getNamespaces()) {
      Map<String, String> tables = new TreeMap<>();
      for (String name :
          namespace.listTables(new ListTablesRequest().id(whole(schema))).getTables()) {
        String location =
            namespace
                .describeTable(new DescribeTableRequest().id(whole(schema, name)))
                .getLocation();
        LanceTables.with(LocalPaths.parse(location), dataset -> tables.put(name, label(dataset)));
      }
      labels.put(schema, tables);
    }
    return labels;
  }

  private static String label(Dataset dataset) {
    try (ArrowReader reader = dataset.take(List.of(0L), List.of("label"))) {
      reader.loadNextBatch();
      return reader.getVectorSchemaRoot().getVector(0).getObject(0).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    release.run();
  }

  private List<String> whole(String... id) {
    return Stream.concat(parent.stream(), Stream.of(id)).toList();
  }
}
