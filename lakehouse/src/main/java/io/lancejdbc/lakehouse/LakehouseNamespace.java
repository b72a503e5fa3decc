package io.lancejdbc.lakehouse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.model.CreateNamespaceRequest;
import org.lance.namespace.model.CreateNamespaceResponse;
import org.lance.namespace.model.DeclareTableRequest;
import org.lance.namespace.model.DeclareTableResponse;
import org.lance.namespace.model.DeregisterTableRequest;
import org.lance.namespace.model.DeregisterTableResponse;
import org.lance.namespace.model.DescribeNamespaceRequest;
import org.lance.namespace.model.DescribeNamespaceResponse;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.DropNamespaceRequest;
import org.lance.namespace.model.DropNamespaceResponse;
import org.lance.namespace.model.ListNamespacesRequest;
import org.lance.namespace.model.ListNamespacesResponse;
import org.lance.namespace.model.ListTablesRequest;
import org.lance.namespace.model.ListTablesResponse;
import org.lance.namespace.model.NamespaceExistsRequest;
import org.lance.namespace.model.RegisterTableRequest;
import org.lance.namespace.model.RegisterTableResponse;
import org.lance.namespace.model.RenameTableRequest;
import org.lance.namespace.model.RenameTableResponse;
import org.lance.namespace.model.TableExistsRequest;

/**
 * The Lance tables of a {@link Registry}. Tables of other formats are not found, so nothing here
 * can change them. The root holds namespaces alone, and no operation deletes a file.
 */
public final class LakehouseNamespace implements LanceNamespace, AutoCloseable {
  private static final Pattern URL_SYNTAX = Pattern.compile("[#?]|%\\p{XDigit}{2}");

  private final Registry registry;
  private final @Nullable String root;

  /** Takes the location under which new tables go; null leaves that to the catalog. */
  public LakehouseNamespace(Registry registry, @Nullable String root) {
    this.registry = registry;
    this.root = root;
  }

  @Override
  public void initialize(Map<String, String> properties, BufferAllocator allocator) {
    throw new IllegalStateException("The constructor configures this client");
  }

  @Override
  public String namespaceId() {
    return registry.getClass().getSimpleName();
  }

  @Override
  public ListNamespacesResponse listNamespaces(ListNamespacesRequest request) {
    return new ListNamespacesResponse()
        .namespaces(new TreeSet<>(registry.namespaces(levels(request.getId()))));
  }

  @Override
  public DescribeNamespaceResponse describeNamespace(DescribeNamespaceRequest request) {
    List<String> id = levels(request.getId());
    return new DescribeNamespaceResponse()
        .properties(id.isEmpty() ? Map.of() : registry.namespaceProperties(id));
  }

  @Override
  public void namespaceExists(NamespaceExistsRequest request) {
    describeNamespace(new DescribeNamespaceRequest().id(request.getId()));
  }

  @Override
  public CreateNamespaceResponse createNamespace(CreateNamespaceRequest request) {
    Map<String, String> properties = Objects.requireNonNullElse(request.getProperties(), Map.of());
    registry.createNamespace(belowRoot(request.getId()), properties);
    return new CreateNamespaceResponse().properties(properties);
  }

  @Override
  public DropNamespaceResponse dropNamespace(DropNamespaceRequest request) {
    List<String> id = belowRoot(request.getId());
    // Some servers drop a namespace without checking that it is empty.
    if (!registry.tables(id).isEmpty() || !registry.namespaces(id).isEmpty()) {
      throw Failures.of(ErrorCode.NAMESPACE_NOT_EMPTY, "the schema is not empty");
    }
    registry.dropNamespace(id);
    return new DropNamespaceResponse();
  }

  @Override
  public ListTablesResponse listTables(ListTablesRequest request) {
    return new ListTablesResponse().tables(names(levels(request.getId()), true));
  }

  /** Returns the tables and views of a namespace that are not Lance's. */
  public Set<String> foreignTables(List<String> namespace) {
    return names(namespace, false);
  }

  @Override
  public DescribeTableResponse describeTable(DescribeTableRequest request) {
    List<String> id = levels(request.getId());
    Entry table = lanceTable(id);
    boolean vend =
        !Boolean.FALSE.equals(request.getVendCredentials()) && mayVendFor(table.location());
    return new DescribeTableResponse()
        .location(forLance(table.location()))
        .properties(table.properties())
        .storageOptions(vend ? registry.credentials(id, table) : Map.of());
  }

  @Override
  public void tableExists(TableExistsRequest request) {
    lanceTable(levels(request.getId()));
  }

  @Override
  public DeclareTableResponse declareTable(DeclareTableRequest request) {
    List<String> id = levels(request.getId());
    String location = request.getLocation() == null ? newLocation(id) : request.getLocation();
    create(id, location, request.getProperties());
    DescribeTableResponse table =
        describeTable(
            new DescribeTableRequest().id(id).vendCredentials(request.getVendCredentials()));
    return new DeclareTableResponse()
        .location(table.getLocation())
        .properties(table.getProperties())
        .storageOptions(table.getStorageOptions());
  }

  @Override
  public RegisterTableResponse registerTable(RegisterTableRequest request) {
    create(levels(request.getId()), request.getLocation(), request.getProperties());
    return new RegisterTableResponse().location(request.getLocation());
  }

  @Override
  public DeregisterTableResponse deregisterTable(DeregisterTableRequest request) {
    List<String> id = levels(request.getId());
    Entry table = lanceTable(id);
    registry.removeTable(id);
    return new DeregisterTableResponse()
        .id(id)
        .location(forLance(table.location()))
        .properties(table.properties());
  }

  @Override
  public RenameTableResponse renameTable(RenameTableRequest request) {
    List<String> id = levels(request.getId());
    lanceTable(id);
    List<String> newId =
        Ids.child(
            Objects.requireNonNullElse(request.getNewNamespaceId(), Ids.parent(id)),
            request.getNewTableName());
    checkTableId(newId);
    registry.renameTable(id, newId);
    return new RenameTableResponse();
  }

  /** Returns the table with an id, whatever its format. */
  public @Nullable Entry find(List<String> id) {
    return id.size() < 2 ? null : registry.table(id);
  }

  /**
   * Returns a location that no table has had, so that a new table never meets an old one's files.
   */
  public String newLocation(List<String> id) {
    checkTableId(id);
    List<String> namespace = Ids.parent(id);
    String folder =
        root == null
            ? registry.namespaceLocation(namespace)
            : root
                + "/"
                + namespace.stream()
                    .map(LakehouseNamespace::folderName)
                    .collect(Collectors.joining("/"));
    if (folder == null || folder.isEmpty()) {
      throw Failures.of(
          ErrorCode.INVALID_INPUT,
          "the catalog names no place for new tables; set the property root");
    }
    return registrable(folder).replaceFirst("/$", "")
        + "/"
        + folderName(Ids.name(id))
        + "-"
        + UUID.randomUUID()
        + ".lance";
  }

  /** Tells whether the catalog may give credentials for a location, once a table lies there. */
  public boolean mayVendFor(String location) {
    return registry.vendsCredentials() && location.contains("://") && !location.startsWith("file:");
  }

  /** Respells Hadoop's schemes for S3. */
  public static String forLance(String location) {
    return location.replaceFirst("^s3[an]://", "s3://").replaceFirst("(?<=[^/])/$", "");
  }

  @Override
  public void close() {
    registry.close();
  }

  private void create(List<String> id, String location, @Nullable Map<String, String> given) {
    checkTableId(id);
    Map<String, String> properties = new HashMap<>(Objects.requireNonNullElse(given, Map.of()));
    properties.put(Entry.TYPE, Entry.LANCE);
    registry.createTable(
        id, location.startsWith("/") ? "file://" + registrable(location) : location, properties);
  }

  /** Refuses URL syntax in a path, since Lance would decode an escape and Hadoop would not. */
  private static String registrable(String location) {
    if (location.startsWith("/") && URL_SYNTAX.matcher(location).find()) {
      throw Failures.of(
          ErrorCode.INVALID_INPUT,
          "other programs would misread the #, ? or % in " + location + "; choose another folder");
    }
    return location;
  }

  private Set<String> names(List<String> namespace, boolean lance) {
    Set<String> names = new TreeSet<>();
    if (!namespace.isEmpty()) {
      registry
          .tables(namespace)
          .forEach(
              (name, isLance) -> {
                if (isLance == lance) {
                  names.add(name);
                }
              });
    }
    return names;
  }

  private Entry lanceTable(List<String> id) {
    Entry table = find(id);
    if (table == null || !table.isLance()) {
      throw Failures.of(
          ErrorCode.TABLE_NOT_FOUND, "there is no Lance table " + String.join(".", id));
    }
    return table;
  }

  private static void checkTableId(List<String> id) {
    if (id.size() < 2) {
      throw Failures.of(
          ErrorCode.UNSUPPORTED,
          "this catalog keeps no tables in main; name a schema, or choose one with USE");
    }
  }

  private static String folderName(String name) {
    return name.substring(0, Math.min(name.length(), 100)).replaceAll("[^\\w-]", "_");
  }

  private static List<String> belowRoot(@Nullable List<String> id) {
    if (id == null || id.isEmpty()) {
      throw Failures.of(ErrorCode.INVALID_INPUT, "the root cannot be created or dropped");
    }
    return id;
  }

  private static List<String> levels(@Nullable List<String> id) {
    return Objects.requireNonNullElse(id, List.of());
  }
}
