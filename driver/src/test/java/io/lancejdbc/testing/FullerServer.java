package io.lancejdbc.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.lance.Dataset;
import org.lance.Ref;
import org.lance.Tag;
import org.lance.merge.MergeInsertParams;
import org.lance.merge.MergeInsertResult;
import org.lance.schema.ColumnAlteration;
import org.lance.schema.SqlExpressions;

/**
 * Stands before the SDK's server, and adds the operations of the specification that it lacks:
 * count, update, delete, tags and column changes. It works on tables in the root, with Lance's own
 * SQL.
 */
public final class FullerServer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path root;
  private final RestServer sdk;
  private final LoopbackServer front;

  public FullerServer(Path root) throws IOException {
    this.root = root;
    this.sdk = new RestServer(root);
    this.front = new LoopbackServer(this::answer);
  }

  public String url() {
    return "jdbc:lance:" + front.uri() + "?data_access=server";
  }

  public LoopbackServer front() {
    return front;
  }

  /** Returns the last part of the path of each request since the last call. */
  public List<String> takeOperations() {
    return front.takeRequests().stream()
        .map(request -> request.path().replaceFirst("/v1/\\w+/[^/]+/", ""))
        .toList();
  }

  public LoopbackServer.Reply answer(LoopbackServer.Request request)
      throws IOException, InterruptedException {
    String[] parts = request.path().split("/", 5);
    if (parts.length < 5 || !parts[4].matches("count_rows|update|delete|tags/.*|\\w+_columns")) {
      return forward(request);
    }
    JsonNode body =
        request.body().length == 0 ? JSON.createObjectNode() : JSON.readTree(request.body());
    Object[] answer = new Object[1];
    try {
      LanceTables.with(
          root.resolve(parts[3] + ".lance"), dataset -> answer[0] = run(parts[4], body, dataset));
    } catch (RuntimeException e) {
      return LoopbackServer.Reply.json(
          500,
          JSON.writeValueAsString(Map.of("code", 18, "error", String.valueOf(e.getMessage()))));
    }
    return LoopbackServer.Reply.json(200, JSON.writeValueAsString(answer[0]));
  }

  public LoopbackServer.Reply forward(LoopbackServer.Request request)
      throws IOException, InterruptedException {
    LoopbackServer.Reply response =
        Forwarding.to(sdk.url().substring("jdbc:lance:".length()), request);
    // The driver must do without the files, so it hears of a place where there are none.
    byte[] body =
        request.path().endsWith("/describe")
            ? new String(response.body(), StandardCharsets.UTF_8)
                .replace(root.toString(), "/elsewhere")
                .getBytes(StandardCharsets.UTF_8)
            : response.body();
    return new LoopbackServer.Reply(response.status(), Map.of(), body);
  }

  private Object run(String operation, JsonNode body, Dataset dataset) {
    String predicate = body.path("predicate").asText("true");
    String tag = body.path("tag").asText();
    switch (operation) {
      case "count_rows" -> {
        try (Dataset version =
            dataset.checkoutVersion(body.path("version").asLong(dataset.version()))) {
          return version.countRows(predicate);
        }
      }
      case "update" -> {
        return update(dataset, predicate, body.path("updates"));
      }
      case "tags/list" -> {
        return Map.of(
            "tags",
            dataset.tags().list().stream()
                .collect(
                    Collectors.toMap(
                        Tag::getName,
                        each -> Map.of("version", each.getVersion(), "manifestSize", 0))));
      }
      case "delete" -> dataset.delete(predicate);
      case "tags/create" -> dataset.tags().create(tag, Ref.ofMain(body.path("version").asLong()));
      case "tags/update" -> dataset.tags().update(tag, Ref.ofMain(body.path("version").asLong()));
      case "tags/delete" -> dataset.tags().delete(tag);
      case "drop_columns" -> dataset.dropColumns(List.of(body.at("/columns/0").asText()));
      case "add_columns" ->
          dataset.addColumns(
              new SqlExpressions.Builder()
                  .withExpression(
                      body.at("/new_columns/0/name").asText(),
                      body.at("/new_columns/0/expression").asText())
                  .build(),
              Optional.empty());
      default -> {
        JsonNode entry = body.at("/alterations/0");
        ColumnAlteration.Builder change = new ColumnAlteration.Builder(entry.path("path").asText());
        dataset.alterColumns(
            List.of(
                (entry.hasNonNull("rename")
                        ? change.rename(entry.get("rename").asText())
                        : change.nullable(entry.get("nullable").asBoolean()))
                    .build()));
      }
    }
    return Map.of("version", dataset.latestVersion());
  }

  /** The Java SDK has no update, so Lance computes the new rows, and they are merged by id. */
  private static Object update(Dataset dataset, String predicate, JsonNode updates) {
    Map<String, String> values = new HashMap<>();
    updates.forEach(pair -> values.put(pair.get(0).asText(), pair.get(1).asText()));
    String columns =
        dataset.getSchema().getFields().stream()
            .map(field -> field.getName())
            .map(name -> values.getOrDefault(name, name) + " AS " + name)
            .collect(Collectors.joining(", "));
    try (ArrowArrayStream rows = ArrowArrayStream.allocateNew(dataset.allocator())) {
      Data.exportArrayStream(
          dataset.allocator(),
          dataset.sql("SELECT " + columns + " FROM dataset WHERE " + predicate).intoBatchRecords(),
          rows);
      MergeInsertResult merged =
          dataset.mergeInsert(new MergeInsertParams(List.of("id")).withMatchedUpdateAll(), rows);
      try (Dataset next = merged.dataset()) {
        return Map.of("updated_rows", merged.stats().numUpdatedRows(), "version", next.version());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    front.close();
    sdk.close();
  }
}
