package io.lancejdbc.storage.rest;

import com.fasterxml.jackson.core.type.TypeReference;
import io.lancejdbc.lakehouse.UnknownOutcomeException;
import io.lancejdbc.storage.config.CatalogOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.client.apache.ApiClient;
import org.lance.namespace.client.apache.ApiException;
import org.lance.namespace.client.apache.api.TableApi;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.model.AlterTableAddColumnsRequest;
import org.lance.namespace.model.AlterTableAddColumnsResponse;
import org.lance.namespace.model.AlterTableAlterColumnsRequest;
import org.lance.namespace.model.AlterTableAlterColumnsResponse;
import org.lance.namespace.model.AlterTableDropColumnsRequest;
import org.lance.namespace.model.AlterTableDropColumnsResponse;
import org.lance.namespace.model.AnalyzeTableQueryPlanRequest;
import org.lance.namespace.model.CountTableRowsRequest;
import org.lance.namespace.model.CreateTableIndexRequest;
import org.lance.namespace.model.CreateTableIndexResponse;
import org.lance.namespace.model.CreateTableRequest;
import org.lance.namespace.model.CreateTableResponse;
import org.lance.namespace.model.CreateTableScalarIndexResponse;
import org.lance.namespace.model.CreateTableTagRequest;
import org.lance.namespace.model.CreateTableTagResponse;
import org.lance.namespace.model.DeleteFromTableRequest;
import org.lance.namespace.model.DeleteFromTableResponse;
import org.lance.namespace.model.DeleteTableTagRequest;
import org.lance.namespace.model.DeleteTableTagResponse;
import org.lance.namespace.model.DescribeTableIndexStatsRequest;
import org.lance.namespace.model.DescribeTableIndexStatsResponse;
import org.lance.namespace.model.DropTableIndexRequest;
import org.lance.namespace.model.DropTableIndexResponse;
import org.lance.namespace.model.ExplainTableQueryPlanRequest;
import org.lance.namespace.model.GetTableStatsRequest;
import org.lance.namespace.model.GetTableStatsResponse;
import org.lance.namespace.model.GetTableTagVersionRequest;
import org.lance.namespace.model.GetTableTagVersionResponse;
import org.lance.namespace.model.InsertIntoTableRequest;
import org.lance.namespace.model.InsertIntoTableResponse;
import org.lance.namespace.model.ListTableIndicesRequest;
import org.lance.namespace.model.ListTableIndicesResponse;
import org.lance.namespace.model.ListTableTagsRequest;
import org.lance.namespace.model.ListTableTagsResponse;
import org.lance.namespace.model.MergeInsertIntoTableRequest;
import org.lance.namespace.model.MergeInsertIntoTableResponse;
import org.lance.namespace.model.QueryTableRequest;
import org.lance.namespace.model.RestoreTableRequest;
import org.lance.namespace.model.RestoreTableResponse;
import org.lance.namespace.model.UpdateTableRequest;
import org.lance.namespace.model.UpdateTableResponse;
import org.lance.namespace.model.UpdateTableSchemaMetadataRequest;
import org.lance.namespace.model.UpdateTableSchemaMetadataResponse;
import org.lance.namespace.model.UpdateTableTagRequest;
import org.lance.namespace.model.UpdateTableTagResponse;

/** The operations of {@link HttpNamespace} on a table's rows, columns, indexes and tags. */
public abstract class HttpTableOperations implements LanceNamespace {
  private static final int WRONG_METHOD = 405;
  private static final Set<Integer> WRONG_BODY = Set.of(400, 422);

  final HttpConnections http;
  final TableApi tables;
  final String delimiter;

  /** The usual form of the generated client's methods. */
  interface Route<R, T> {
    T send(String id, R request, String delimiter) throws ApiException;
  }

  HttpTableOperations(String uri, CatalogOptions options) {
    delimiter = options.delimiter();
    http = new HttpConnections(uri, options);
    tables = new TableApi(http.api);
  }

  /** The root's id is the delimiter alone. */
  String id(@Nullable List<String> levels) {
    return levels == null || levels.isEmpty() ? delimiter : String.join(delimiter, levels);
  }

  /** Sends a request that may be repeated. A 404 without a code means {@code notFound}. */
  <T> T read(ErrorCode notFound, Backoff.Request<T> request) {
    return once(notFound, () -> http.backoff.repeat(request));
  }

  <R, T> T read(ErrorCode notFound, @Nullable List<String> id, R request, Route<R, T> route) {
    return read(notFound, () -> route.send(id(id), request, delimiter));
  }

  <T> T change(ErrorCode notFound, Backoff.Request<T> request) {
    return once(
        notFound,
        () -> {
          try {
            return request.send();
          } catch (ApiException e) {
            if (HttpErrors.leavesOutcomeOpen(e)) {
              throw new UnknownOutcomeException(HttpErrors.describe(e, http.secrets));
            }
            throw e;
          }
        });
  }

  <R, T> T change(ErrorCode notFound, @Nullable List<String> id, R request, Route<R, T> route) {
    return change(notFound, () -> route.send(id(id), request, delimiter));
  }

  <T> T once(ErrorCode notFound, Backoff.Request<T> request) {
    T response;
    try {
      response = request.send();
    } catch (ApiException e) {
      throw HttpErrors.translate(e, notFound, http.secrets);
    }
    if (response == null) {
      throw HttpErrors.translate(HttpErrors.notLance(), notFound, http.secrets);
    }
    return response;
  }

  @Override
  public byte[] queryTable(QueryTableRequest request) {
    return read(ErrorCode.TABLE_NOT_FOUND, request.getId(), request, tables::queryTable);
  }

  @Override
  public CreateTableResponse createTable(CreateTableRequest request, byte[] rows) {
    return change(
        ErrorCode.UNSUPPORTED,
        () ->
            tables.createTable(
                id(request.getId()),
                rows,
                delimiter,
                request.getMode(),
                json(request.getProperties()),
                json(request.getStorageOptions())));
  }

  @Override
  public InsertIntoTableResponse insertIntoTable(InsertIntoTableRequest request, byte[] rows) {
    return change(
        ErrorCode.TABLE_NOT_FOUND,
        () -> tables.insertIntoTable(id(request.getId()), rows, delimiter, request.getMode()));
  }

  @Override
  public MergeInsertIntoTableResponse mergeInsertIntoTable(
      MergeInsertIntoTableRequest request, byte[] rows) {
    return change(
        ErrorCode.TABLE_NOT_FOUND,
        () ->
            tables.mergeInsertIntoTable(
                id(request.getId()),
                request.getOn(),
                rows,
                delimiter,
                request.getWhenMatchedUpdateAll(),
                request.getWhenMatchedUpdateAllFilt(),
                request.getWhenNotMatchedInsertAll(),
                request.getWhenNotMatchedBySourceDelete(),
                request.getWhenNotMatchedBySourceDeleteFilt(),
                request.getTimeout(),
                request.getUseIndex()));
  }

  @Override
  public UpdateTableResponse updateTable(UpdateTableRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::updateTable);
  }

  @Override
  public DeleteFromTableResponse deleteFromTable(DeleteFromTableRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::deleteFromTable);
  }

  @Override
  public RestoreTableResponse restoreTable(RestoreTableRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::restoreTable);
  }

  @Override
  public CreateTableIndexResponse createTableIndex(CreateTableIndexRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::createTableIndex);
  }

  @Override
  public AlterTableAddColumnsResponse alterTableAddColumns(AlterTableAddColumnsRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::alterTableAddColumns);
  }

  @Override
  public AlterTableAlterColumnsResponse alterTableAlterColumns(
      AlterTableAlterColumnsRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::alterTableAlterColumns);
  }

  @Override
  public AlterTableDropColumnsResponse alterTableDropColumns(AlterTableDropColumnsRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::alterTableDropColumns);
  }

  @Override
  public CreateTableTagResponse createTableTag(CreateTableTagRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::createTableTag);
  }

  @Override
  public UpdateTableTagResponse updateTableTag(UpdateTableTagRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::updateTableTag);
  }

  @Override
  public DeleteTableTagResponse deleteTableTag(DeleteTableTagRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::deleteTableTag);
  }

  @Override
  public CreateTableScalarIndexResponse createTableScalarIndex(CreateTableIndexRequest request) {
    return change(ErrorCode.UNSUPPORTED, request.getId(), request, tables::createTableScalarIndex);
  }

  @Override
  public ListTableIndicesResponse listTableIndices(ListTableIndicesRequest request) {
    return read(ErrorCode.UNSUPPORTED, request.getId(), request, tables::listTableIndices);
  }

  @Override
  public DropTableIndexResponse dropTableIndex(DropTableIndexRequest request, String index) {
    return change(
        ErrorCode.TABLE_INDEX_NOT_FOUND,
        () -> tables.dropTableIndex(id(request.getId()), index, delimiter));
  }

  @Override
  public GetTableTagVersionResponse getTableTagVersion(GetTableTagVersionRequest request) {
    return read(
        ErrorCode.TABLE_TAG_NOT_FOUND, request.getId(), request, tables::getTableTagVersion);
  }

  @Override
  public String explainTableQueryPlan(ExplainTableQueryPlanRequest request) {
    return read(ErrorCode.TABLE_NOT_FOUND, request.getId(), request, tables::explainTableQueryPlan);
  }

  @Override
  public String analyzeTableQueryPlan(AnalyzeTableQueryPlanRequest request) {
    return read(ErrorCode.TABLE_NOT_FOUND, request.getId(), request, tables::analyzeTableQueryPlan);
  }

  /** The SDK's server counts only by GET, and then overlooks a version and a predicate. */
  @Override
  public Long countTableRows(CountTableRowsRequest request) {
    Backoff.Request<Long> counting =
        () -> tables.countTableRows(id(request.getId()), request, delimiter);
    return request.getVersion() != null || request.getPredicate() != null
        ? read(ErrorCode.UNSUPPORTED, counting)
        : readEitherWay(counting, request.getId(), "count_rows", new TypeReference<Long>() {});
  }

  @Override
  public GetTableStatsResponse getTableStats(GetTableStatsRequest request) {
    return readEitherWay(
        () -> tables.getTableStats(id(request.getId()), request, delimiter),
        request.getId(),
        "stats",
        new TypeReference<GetTableStatsResponse>() {});
  }

  @Override
  public DescribeTableIndexStatsResponse describeTableIndexStats(
      DescribeTableIndexStatsRequest request, String index) {
    return readEitherWay(
        () -> tables.describeTableIndexStats(id(request.getId()), index, request, delimiter),
        request.getId(),
        "index/" + http.api.escapeString(index) + "/stats",
        new TypeReference<DescribeTableIndexStatsResponse>() {});
  }

  @Override
  public ListTableTagsResponse listTableTags(ListTableTagsRequest request) {
    return readEitherWay(
        () ->
            tables.listTableTags(
                id(request.getId()), delimiter, request.getPageToken(), request.getLimit()),
        request.getId(),
        "tags/list",
        new TypeReference<ListTableTagsResponse>() {});
  }

  /**
   * Tries the SDK server's form of the body first. That server silently ignores the specification's
   * form, a bare map, while other servers reject the SDK's form.
   */
  @Override
  public UpdateTableSchemaMetadataResponse updateTableSchemaMetadata(
      UpdateTableSchemaMetadataRequest request) {
    return change(
        ErrorCode.UNSUPPORTED,
        () -> {
          try {
            return send(
                "POST",
                request.getId(),
                "schema_metadata/update",
                request,
                new TypeReference<UpdateTableSchemaMetadataResponse>() {});
          } catch (ApiException e) {
            if (!WRONG_BODY.contains(e.getCode())) {
              throw e;
            }
            return new UpdateTableSchemaMetadataResponse()
                .metadata(
                    tables.updateTableSchemaMetadata(
                        id(request.getId()), request.getMetadata(), delimiter));
          }
        });
  }

  /** The SDK's server wants GET on some routes for which the specification says POST. */
  private <T> T readEitherWay(
      Backoff.Request<T> specified,
      @Nullable List<String> table,
      String route,
      TypeReference<T> answer) {
    return read(
        ErrorCode.UNSUPPORTED,
        () -> {
          try {
            return specified.send();
          } catch (ApiException e) {
            if (e.getCode() != WRONG_METHOD) {
              throw e;
            }
            return send("GET", table, route, null, answer);
          }
        });
  }

  private <T> T send(
      String method,
      @Nullable List<String> table,
      String route,
      @Nullable Object body,
      TypeReference<T> answer)
      throws ApiException {
    ApiClient api = http.api;
    return api.invokeAPI(
        "/v1/table/" + api.escapeString(id(table)) + "/" + route,
        method,
        api.parameterToPair("delimiter", delimiter),
        List.of(),
        "",
        body,
        new HashMap<>(),
        new HashMap<>(),
        Map.of(),
        "application/json",
        "application/json",
        new String[0],
        answer);
  }

  private @Nullable String json(@Nullable Map<String, String> entries) {
    return entries == null || entries.isEmpty()
        ? null
        : http.api.getObjectMapper().valueToTree(entries).toString();
  }
}
