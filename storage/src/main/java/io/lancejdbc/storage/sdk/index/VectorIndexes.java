package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.search.SearchScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.vector.HnswBuildParams;
import org.lance.index.vector.IvfBuildParams;
import org.lance.index.vector.PQBuildParams;
import org.lance.index.vector.SQBuildParams;
import org.lance.index.vector.VectorIndexParams;

/** Chooses the settings of a vector index from the number and the dimension of the vectors. */
public final class VectorIndexes {
  private static final int MIN_PARTITION_ROWS = 256;

  /** A graph finds its way through many more rows than a scan of a partition should meet. */
  private static final int GRAPH_PARTITION_ROWS = 50_000;

  private static final int MAX_PARTITIONS = 65_536;
  private static final int ITERATIONS = 15;
  private static final int MAX_ITERATIONS = 1_000;
  private static final int SAMPLES_PER_CODE = 32;
  private static final int BYTE_CODES = 256;
  private static final int NIBBLE_CODES = 16;
  private static final int LINKS = 20;
  private static final int MAX_LINKS = 256;
  private static final int EF_CONSTRUCTION = 150;
  private static final int MAX_EF_CONSTRUCTION = 10_000;

  /** Where in Lance's description of an index each option stands. */
  private static final Map<String, String> RECORDED_OPTIONS =
      Map.of(
          "num_bits",
          "/compression/num_bits",
          "num_sub_vectors",
          "/compression/num_sub_vectors",
          "m",
          "/hnsw/max_connections",
          "ef_construction",
          "/hnsw/construction_ef",
          "max_iterations",
          "/runtime_hints/lance.ivf.max_iters");

  private VectorIndexes() {}

  public static int partitions(long rows) {
    return (int)
        Math.max(
            1,
            Math.min(
                MAX_PARTITIONS,
                Math.min(Math.sqrt((double) rows), (double) rows / MIN_PARTITION_ROWS)));
  }

  /** Returns Lance's parameters for so many vectors, of which there is at least one. */
  public static IndexParams parameters(
      IndexType type, int dimension, long vectors, IndexOptions options) {
    boolean graph = type.name().contains("HNSW");
    int usual =
        graph
            ? (int) Math.min(MAX_PARTITIONS, 1 + vectors / GRAPH_PARTITION_ROWS)
            : partitions(vectors);
    int iterations = options.number("max_iterations", ITERATIONS, 1, MAX_ITERATIONS);
    IvfBuildParams partitioning =
        new IvfBuildParams.Builder()
            .setNumPartitions(
                options.number("num_partitions", usual, 1, Math.min(vectors, MAX_PARTITIONS)))
            .setMaxIters(iterations)
            .build();
    VectorIndexParams.Builder index =
        new VectorIndexParams.Builder(partitioning).setDistanceType(options.metric().type());
    if (type.name().endsWith("SQ")) {
      index.setSqParams(new SQBuildParams.Builder().build());
    }
    if (type.name().endsWith("PQ")) {
      index.setPqParams(quantization(dimension, vectors, options).setMaxIters(iterations).build());
    }
    if (graph) {
      int links = options.number("m", LINKS, 4, MAX_LINKS);
      int breadth =
          options.number(
              "ef_construction", Math.max(links, EF_CONSTRUCTION), links, MAX_EF_CONSTRUCTION);
      index.setHnswParams(
          new HnswBuildParams.Builder().setM(links).setEfConstruction(breadth).build());
    }
    return IndexParams.builder().setVectorIndexParams(index.build()).build();
  }

  /**
   * Returns the build of a stored index with its own options, or {@code 55000} if the rows do not
   * suit them.
   */
  static IndexBuild rebuild(SearchScope scope, IndexState index, Expression column) {
    Metric metric = Objects.requireNonNullElse(Metric.of(index), Metric.L2);
    long vectors = TrainingVectors.count(scope, column, metric);
    JsonNode stored = Objects.requireNonNull(scope.stored()).settings(index, scope.cancellation());
    Map<String, String> options = new HashMap<>();
    options.put("metric", metric.name());
    options.put(
        "num_partitions",
        String.valueOf(Math.min(vectors, stored.path("num_partitions").asLong(1))));
    RECORDED_OPTIONS.forEach(
        (option, pointer) -> {
          JsonNode value = index.stored().details().at(pointer);
          if (!value.isMissingNode()) {
            options.put(option, value.asText());
          }
        });
    IndexType type = IndexType.valueOf(index.method());
    return new IndexBuild(
        index.name(),
        index.path(),
        type,
        parameters(
            type, column.type().precision(), vectors, new IndexOptions(index.method(), options)));
  }

  private static PQBuildParams.Builder quantization(
      int dimension, long vectors, IndexOptions options) {
    List<String> widths = vectors < BYTE_CODES ? List.of("4", "8") : List.of("8", "4");
    int bits = Integer.parseInt(options.choice("num_bits", widths));
    // Codes of four bits are stored in pairs.
    int step = Byte.SIZE / bits;
    int parts = options.number("num_sub_vectors", subVectors(dimension, step), 1, dimension);
    if (vectors < (step == 1 ? BYTE_CODES : NIBBLE_CODES)
        || (vectors < BYTE_CODES && parts % step != 0)) {
      throw SqlState.NOT_READY.error(
          "IVF_PQ needs "
              + BYTE_CODES
              + " vectors to learn from, and the column has "
              + vectors
              + "; use IVF_FLAT");
    }
    if (dimension % parts != 0 || parts % step != 0) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Option num_sub_vectors must divide the dimension "
              + dimension
              + (step == 1 ? "" : " and be even")
              + ", which "
              + parts
              + " does not");
    }
    return new PQBuildParams.Builder()
        .setNumBits(bits)
        .setNumSubVectors(parts)
        .setSampleRate(SAMPLES_PER_CODE);
  }

  /** Long vectors repeat themselves more, so each code may stand for more of their elements. */
  private static int subVectors(int dimension, int step) {
    int elements = dimension <= 32 ? 1 : dimension <= 256 ? 4 : 8;
    while (elements > 1 && dimension % (elements * step) != 0) {
      elements--;
    }
    return dimension / elements;
  }
}
