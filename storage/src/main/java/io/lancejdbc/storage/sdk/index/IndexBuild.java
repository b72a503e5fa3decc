package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.runtime.LanceEnvironment;
import io.lancejdbc.storage.sdk.scan.SearchableTable;
import java.util.List;
import java.util.Locale;
import org.lance.Dataset;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.scalar.ScalarIndexParams;

/** All that Lance needs to build one index. */
public record IndexBuild(String name, List<String> path, IndexType type, IndexParams parameters) {
  /** Returns the build of a stored index that is not over vectors, with that index's options. */
  static IndexBuild of(IndexState index, Dataset dataset, TableLocation table) {
    IndexType type = IndexType.valueOf(index.method());
    ObjectNode options = IndexSettings.empty();
    switch (type) {
      case INVERTED ->
          options.setAll((ObjectNode) IndexSettings.stored(dataset, index.name()).path("params"));
      case ZONEMAP, BLOOM_FILTER ->
          options
              .<ObjectNode>setAll((ObjectNode) IndexSettings.stored(dataset, index.name()))
              .retain("rows_per_zone", "number_of_items", "probability");
      case BTREE ->
          IndexSettings.zoneSize(index.stored(), table)
              .ifPresent(rows -> options.put("zone_size", rows));
      default -> {}
    }
    return new IndexBuild(index.name(), index.path(), type, scalarParameters(type, options));
  }

  public static IndexParams scalarParameters(IndexType type, JsonNode options) {
    String plugin = type.name().replace("_", "").toLowerCase(Locale.ROOT);
    return IndexParams.builder()
        .setScalarIndexParams(
            options.isEmpty()
                ? ScalarIndexParams.create(plugin)
                : ScalarIndexParams.create(plugin, options.toString()))
        .build();
  }

  /** Commits the index over all rows, in the place of any of its name. */
  public void run(Dataset dataset) {
    commit(dataset, true);
  }

  /** Commits the index over no rows. It keeps its name and options. */
  void empty(Dataset dataset) {
    commit(dataset, false);
  }

  private void commit(Dataset dataset, boolean train) {
    if (type == IndexType.INVERTED) {
      LanceEnvironment.checkTextIndexing();
    }
    dataset.createIndex(
        org.lance.index.IndexOptions.builder(List.of(SearchableTable.spell(path)), type, parameters)
            .withIndexName(name)
            .replace(dataset.listIndexes().contains(name))
            .train(train)
            .build());
  }
}
