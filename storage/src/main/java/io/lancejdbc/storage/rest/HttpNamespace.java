package io.lancejdbc.storage.rest;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.config.CatalogOptions;
import java.io.Closeable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.api.NamespaceApi;
import org.lance.namespace.client.apache.api.TransactionApi;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.model.AlterTransactionRequest;
import org.lance.namespace.model.AlterTransactionResponse;
import org.lance.namespace.model.BatchCommitTablesRequest;
import org.lance.namespace.model.BatchCommitTablesResponse;
import org.lance.namespace.model.CreateNamespaceRequest;
import org.lance.namespace.model.CreateNamespaceResponse;
import org.lance.namespace.model.CreateTableVersionRequest;
import org.lance.namespace.model.CreateTableVersionResponse;
import org.lance.namespace.model.DeclareTableRequest;
import org.lance.namespace.model.DeclareTableResponse;
import org.lance.namespace.model.DeregisterTableRequest;
import org.lance.namespace.model.DeregisterTableResponse;
import org.lance.namespace.model.DescribeNamespaceRequest;
import org.lance.namespace.model.DescribeNamespaceResponse;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.DescribeTableVersionRequest;
import org.lance.namespace.model.DescribeTableVersionResponse;
import org.lance.namespace.model.DescribeTransactionRequest;
import org.lance.namespace.model.DescribeTransactionResponse;
import org.lance.namespace.model.DropNamespaceRequest;
import org.lance.namespace.model.DropNamespaceResponse;
import org.lance.namespace.model.DropTableRequest;
import org.lance.namespace.model.DropTableResponse;
import org.lance.namespace.model.ListNamespacesRequest;
import org.lance.namespace.model.ListNamespacesResponse;
import org.lance.namespace.model.ListTableVersionsRequest;
import org.lance.namespace.model.ListTableVersionsResponse;
import org.lance.namespace.model.ListTablesRequest;
import org.lance.namespace.model.ListTablesResponse;
import org.lance.namespace.model.NamespaceExistsRequest;
import org.lance.namespace.model.RegisterTableRequest;
import org.lance.namespace.model.RegisterTableResponse;
import org.lance.namespace.model.RenameTableRequest;
import org.lance.namespace.model.RenameTableResponse;
import org.lance.namespace.model.TableExistsRequest;

/**
 * The namespace API over the SDK's Java HTTP client, which unlike the native one can time out. It
 * repeats only requests that change nothing, and never follows a redirect, which would pass
 * credentials on.
 */
public final class HttpNamespace extends HttpTableOperations implements Closeable {
  private final String uri;
  private final NamespaceApi namespaces = new NamespaceApi(http.api);
  private final TransactionApi transactions = new TransactionApi(http.api);

  public HttpNamespace(String uri, CatalogOptions options) {
    super(checked(uri), options);
    this.uri = uri;
  }

  @Override
  public void initialize(Map<String, String> properties, BufferAllocator allocator) {
    throw new IllegalStateException("The constructor configures this client");
  }

  @Override
  public String namespaceId() {
    return uri;
  }

  @Override
  public ListNamespacesResponse listNamespaces(ListNamespacesRequest request) {
    String id = id(request.getId());
    return read(
        ErrorCode.INTERNAL,
        () -> namespaces.listNamespaces(id, delimiter, request.getPageToken(), request.getLimit()));
  }

  @Override
  public ListTablesResponse listTables(ListTablesRequest request) {
    return read(
        ErrorCode.INTERNAL,
        () ->
            namespaces.listTables(
                id(request.getId()),
                delimiter,
                request.getPageToken(),
                request.getLimit(),
                request.getIncludeDeclared()));
  }

  @Override
  public DescribeTableResponse describeTable(DescribeTableRequest request) {
    return read(
        ErrorCode.TABLE_NOT_FOUND,
        () ->
            tables.describeTable(
                id(request.getId()),
                request,
                delimiter,
                ifSet(request.getWithTableUri()),
                ifSet(request.getLoadDetailedMetadata()),
                ifSet(request.getCheckDeclared())));
  }

  @Override
  public CreateNamespaceResponse createNamespace(CreateNamespaceRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, namespaces::createNamespace);
  }

  @Override
  public DropNamespaceResponse dropNamespace(DropNamespaceRequest request) {
    return change(
        ErrorCode.NAMESPACE_NOT_FOUND, request.getId(), request, namespaces::dropNamespace);
  }

  @Override
  public DeclareTableResponse declareTable(DeclareTableRequest request) {
    return once(
        ErrorCode.UNSUPPORTED, () -> tables.declareTable(id(request.getId()), request, delimiter));
  }

  @Override
  public RegisterTableResponse registerTable(RegisterTableRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::registerTable);
  }

  @Override
  public DeregisterTableResponse deregisterTable(DeregisterTableRequest request) {
    return change(ErrorCode.TABLE_NOT_FOUND, request.getId(), request, tables::deregisterTable);
  }

  @Override
  public DropTableResponse dropTable(DropTableRequest request) {
    return change(
        ErrorCode.TABLE_NOT_FOUND, () -> tables.dropTable(id(request.getId()), delimiter));
  }

  @Override
  public RenameTableResponse renameTable(RenameTableRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::renameTable);
  }

  @Override
  public ListTableVersionsResponse listTableVersions(ListTableVersionsRequest request) {
    return read(
        ErrorCode.TABLE_NOT_FOUND,
        () ->
            tables.listTableVersions(
                id(request.getId()),
                delimiter,
                request.getPageToken(),
                request.getLimit(),
                request.getDescending()));
  }

  @Override
  public DescribeTableVersionResponse describeTableVersion(DescribeTableVersionRequest request) {
    return read(
        ErrorCode.TABLE_VERSION_NOT_FOUND, request.getId(), request, tables::describeTableVersion);
  }

  @Override
  public CreateTableVersionResponse createTableVersion(CreateTableVersionRequest request) {
    return change(ErrorCode.TABLE_NOT_FOUND, request.getId(), request, tables::createTableVersion);
  }

  @Override
  public BatchCommitTablesResponse batchCommitTables(BatchCommitTablesRequest request) {
    return change(ErrorCode.UNSUPPORTED, () -> tables.batchCommitTables(request, delimiter));
  }

  @Override
  public DescribeNamespaceResponse describeNamespace(DescribeNamespaceRequest request) {
    return read(
        ErrorCode.NAMESPACE_NOT_FOUND, request.getId(), request, namespaces::describeNamespace);
  }

  @Override
  public void namespaceExists(NamespaceExistsRequest request) {
    read(
        ErrorCode.NAMESPACE_NOT_FOUND,
        () -> {
          namespaces.namespaceExists(id(request.getId()), request, delimiter);
          return true;
        });
  }

  @Override
  public void tableExists(TableExistsRequest request) {
    read(
        ErrorCode.TABLE_NOT_FOUND,
        () -> {
          tables.tableExists(id(request.getId()), request, delimiter);
          return true;
        });
  }

  @Override
  public DescribeTransactionResponse describeTransaction(DescribeTransactionRequest request) {
    return read(
        ErrorCode.TRANSACTION_NOT_FOUND,
        request.getId(),
        request,
        transactions::describeTransaction);
  }

  @Override
  public AlterTransactionResponse alterTransaction(AlterTransactionRequest request) {
    return change(
        ErrorCode.TRANSACTION_NOT_FOUND, request.getId(), request, transactions::alterTransaction);
  }

  @Override
  public void close() {
    http.close();
  }

  private static @Nullable Boolean ifSet(@Nullable Boolean flag) {
    return Boolean.TRUE.equals(flag) ? flag : null;
  }

  private static String checked(String uri) {
    try {
      URI parsed = new URI(uri).parseServerAuthority();
      if (parsed.getFragment() == null && parsed.getPort() <= 0xffff) {
        return uri;
      }
      throw new URISyntaxException(uri, "Illegal port or fragment");
    } catch (URISyntaxException e) {
      // Java's URI allows no underscore in a host name, which container networks do have.
      if (uri.matches("https?://[\\w.-]*_[\\w.-]*(:\\d{1,4})?(/[\\w./~%-]*)?")) {
        return uri;
      }
      throw SqlState.CANNOT_CONNECT.error("The service's URL is malformed: " + e.getReason());
    }
  }
}
