package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.IntMath;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.runtime.LanceEnvironment;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.version.StoredIndexes;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.lance.Dataset;
import org.lance.file.LanceFileReader;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.scalar.ScalarIndexParams;
import org.lance.index.vector.HnswBuildParams;
import org.lance.index.vector.IvfBuildParams;
import org.lance.index.vector.PQBuildParams;
import org.lance.index.vector.SQBuildParams;
import org.lance.index.vector.VectorIndexParams;

/** Has the SDK build an index, in the place of any of its name. */
public final class IndexBuilds {
  private static final int SAMPLES_PER_CODE = 32;
  private static final int SAMPLES_PER_PARTITION = 256;
  private static final long MAX_SPARE_SAMPLES = 100_000;

  private IndexBuilds() {}

  /** Returns the definition of a stored index that is not over vectors. */
  public static IndexDefinition definition(IndexState index, Dataset dataset, TableLocation table) {
    JsonNode settings =
        switch (index.method()) {
          case "INVERTED" -> StoredIndexes.statistics(dataset, index.name()).path("params");
          case "ZONEMAP", "BLOOM_FILTER" ->
              ((ObjectNode) StoredIndexes.statistics(dataset, index.name()))
                  .retain("rows_per_zone", "number_of_items", "probability");
          case "BTREE" -> zoneSize(index.stored(), table);
          default -> IndexSettings.empty();
        };
    return new IndexDefinition(index.name(), index.method(), index.path(), settings);
  }

  /** Only the look-up file of a B-tree records how many rows a page has. */
  private static JsonNode zoneSize(StoredIndex index, TableLocation table) {
    String file = table.uri() + "/_indices/" + index.segments().get(0).id() + "/page_lookup.lance";
    try (LanceFileReader reader =
        LanceFileReader.open(file, table.storageOptions(), SharedAllocator.get())) {
      return IndexSettings.empty()
          .put(
              "zone_size", Integer.parseInt(reader.schema().getCustomMetadata().get("batch_size")));
    } catch (Exception e) {
      // The file may lie with the table that this one was cloned from. The size changes no answer.
      return IndexSettings.empty();
    }
  }

  /** Commits an index over all rows. */
  public static void build(IndexDefinition index, Dataset dataset) {
    if (index.method().equals("INVERTED")) {
      LanceEnvironment.checkTextIndexing();
    }
    dataset.createIndex(
        org.lance.index.IndexOptions.builder(
                List.of(LanceText.path(index.path())),
                IndexType.valueOf(index.method()),
                parameters(index.method(), index.settings(), dataset.countRows()))
            .withIndexName(index.name())
            .replace(dataset.listIndexes().contains(index.name()))
            .build());
  }

  static IndexParams parameters(String method, JsonNode settings, long rows) {
    if (IndexState.isVector(method)) {
      return IndexParams.builder()
          .setVectorIndexParams(vectorParameters(method, settings, rows))
          .build();
    }
    String plugin = method.replace("_", "").toLowerCase(Locale.ROOT);
    return IndexParams.builder()
        .setScalarIndexParams(ScalarIndexParams.create(plugin, settings.toString()))
        .build();
  }

  private static VectorIndexParams vectorParameters(String method, JsonNode settings, long rows) {
    // Lance samples runs of rows, and only then leaves out the vectors that it cannot learn from.
    int spare =
        (int)
            Math.min(MAX_SPARE_SAMPLES, Math.max(0, rows - settings.path("vectors").asLong(rows)));
    int partitions = settings.path("num_partitions").asInt();
    int iterations = settings.path("max_iterations").asInt();
    IvfBuildParams partitioning =
        new IvfBuildParams.Builder()
            .setNumPartitions(partitions)
            .setSampleRate(
                SAMPLES_PER_PARTITION + IntMath.divide(spare, partitions, RoundingMode.CEILING))
            .setMaxIters(iterations)
            .build();
    VectorIndexParams.Builder index =
        new VectorIndexParams.Builder(partitioning)
            .setDistanceType(
                SnapshotSearch.distance(Metric.parse(settings.path("metric").asText())));
    if (method.endsWith("SQ")) {
      index.setSqParams(new SQBuildParams.Builder().build());
    }
    if (method.endsWith("PQ")) {
      index.setPqParams(
          new PQBuildParams.Builder()
              .setNumBits(settings.path("num_bits").asInt())
              .setNumSubVectors(settings.path("num_sub_vectors").asInt())
              .setSampleRate(SAMPLES_PER_CODE + (spare >> settings.path("num_bits").asInt()))
              .setMaxIters(iterations)
              .build());
    }
    if (method.contains("HNSW")) {
      index.setHnswParams(
          new HnswBuildParams.Builder()
              .setM(settings.path("m").asInt())
              .setEfConstruction(settings.path("ef_construction").asInt())
              .build());
    }
    return index.build();
  }
}
