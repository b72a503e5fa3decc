package io.lancejdbc.storage.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import io.lancejdbc.lakehouse.Page;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.StoredIndex;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.DescribeTableIndexStatsRequest;
import org.lance.namespace.model.DescribeTableIndexStatsResponse;
import org.lance.namespace.model.IndexContent;
import org.lance.namespace.model.ListTableIndicesRequest;
import org.lance.namespace.model.ListTableIndicesResponse;

/** The indexes of a version, as far as a server tells. */
record ServerIndexes(List<IndexState> states) {
  private static final Pattern NAME = Pattern.compile("`((?:[^`]|``)+)`|[^.`]+");

  static ServerIndexes read(ServerTable table) {
    List<IndexContent> listed = list(table, table.version());
    if (listed.isEmpty()) {
      return new ServerIndexes(List.of());
    }
    // Statistics are always of the latest version, where a name may mean another index.
    List<IndexContent> latest = list(table, null);
    Map<String, IndexState> states = new TreeMap<>();
    for (IndexContent index : listed) {
      if (!index.getColumns().isEmpty()) {
        states.computeIfAbsent(
            index.getIndexName(), name -> state(table, index, latest.contains(index)));
      }
    }
    return new ServerIndexes(List.copyOf(states.values()));
  }

  List<StoredIndex> stored() {
    return states.stream().map(IndexState::stored).toList();
  }

  IndexTrust trust() {
    return new IndexTrust(stored());
  }

  private static List<IndexContent> list(ServerTable table, @Nullable Long version) {
    TableService service = table.service();
    Set<IndexContent> indexes =
        service.ifOffered(
            "list indexes",
            () ->
                service.list(
                    "list the indexes of",
                    (client, token) -> {
                      ListTableIndicesResponse page =
                          client.listTableIndices(
                              new ListTableIndicesRequest()
                                  .id(service.id())
                                  .version(version)
                                  .pageToken(token));
                      return new Page<>(page.getIndexes(), page.getPageToken());
                    }));
    return indexes == null ? List.of() : List.copyOf(indexes);
  }

  private static IndexState state(ServerTable table, IndexContent index, boolean current) {
    TableService service = table.service();
    String name = index.getIndexName();
    DescribeTableIndexStatsResponse stats =
        !current
            ? null
            : service.ifOffered(
                "describe index",
                () ->
                    service.read(
                        "describe an index of",
                        client ->
                            client.describeTableIndexStats(
                                new DescribeTableIndexStatsRequest()
                                    .id(service.id())
                                    .indexName(name),
                                name)));
    List<String> path =
        NAME.matcher(index.getColumns().get(0))
            .results()
            .map(part -> part.group(1) == null ? part.group() : part.group(1).replace("``", "`"))
            .toList();
    String method = StoredIndex.UNKNOWN;
    ObjectNode details = IndexSettings.empty();
    long unindexed = 0;
    if (stats != null) {
      method = StoredIndex.method(Objects.requireNonNullElse(stats.getIndexType(), method));
      details.put("metric_type", Strings.emptyToNull(stats.getDistanceType()));
      unindexed = Objects.requireNonNullElse(stats.getNumUnindexedRows(), 0L);
    }
    // A server reads the versions that it lists. None says whether row ids are stable.
    IndexPolicy.Writer writer = IndexPolicy.Writer.SAME;

    IndexPolicy policy =
        IndexPolicy.ofNew(
            method, details, path, table.schema().typeAt(path), IndexPolicy.RowIds.STABLE);
    return new IndexState(
        new StoredIndex(
            name,
            method,
            List.of(path),
            List.of(),
            writer,
            Suppliers.ofInstance(new StoredIndex.Settings(method, details)),
            () -> policy),
        List.of(),
        unindexed,
        List.of());
  }
}
