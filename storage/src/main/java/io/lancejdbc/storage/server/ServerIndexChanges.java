package io.lancejdbc.storage.server;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.index.IndexKind;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.Tokenizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.lance.namespace.model.CreateTableIndexRequest;
import org.lance.namespace.model.DropTableIndexRequest;

/** Creates and drops indexes through a server. */
record ServerIndexChanges(ServerTable table) {
  private static final Set<String> SENT_OPTIONS =
      Set.of(
          "metric",
          "with_position",
          "base_tokenizer",
          "language",
          "max_token_length",
          "lower_case",
          "stem",
          "remove_stop_words",
          "ascii_folding");

  /** Takes options that are checked. */
  void create(String name, IndexKind kind, List<String> path, IndexOptions options) {
    for (String option : options.given()) {
      if (!SENT_OPTIONS.contains(option)) {
        throw TableService.refusal(
            "create index " + SqlText.name(name),
            "the namespace API has no option " + option + "; leave it out");
      }
    }
    TableService service = table.service();
    CreateTableIndexRequest request =
        new CreateTableIndexRequest()
            .id(service.id())
            .name(name)
            .column(LanceText.indexedPath(path))
            .indexType(kind == IndexKind.INVERTED ? "FTS" : kind.name());
    if (kind.isVector()) {
      request.distanceType(options.metric().name().toLowerCase(Locale.ROOT));
    } else if (kind == IndexKind.INVERTED) {
      Tokenizer.of(options).describeIn(request);
    }
    service.change(
        "index",
        table.cancellation(),
        client ->
            kind.isVector()
                ? client.createTableIndex(request)
                : client.createTableScalarIndex(request));
  }

  void drop(String name) {
    TableService service = table.service();
    service.change(
        "drop an index of",
        table.cancellation(),
        client ->
            client.dropTableIndex(
                new DropTableIndexRequest().id(service.id()).indexName(name), name));
  }
}
