package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.engine.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses the settings of a vector index from the number and the dimension of the vectors. */
public final class VectorSettings {
  private static final int MIN_PARTITION_ROWS = 256;

  /** A graph finds its way through many more rows than a scan of a partition should meet. */
  private static final int GRAPH_PARTITION_ROWS = 50_000;

  private static final int MAX_PARTITIONS = 65_536;
  private static final int ITERATIONS = 15;
  private static final int MAX_ITERATIONS = 1_000;

  private static final int BYTE_CODES = 256;
  private static final int NIBBLE_CODES = 16;
  private static final int LINKS = 20;
  private static final int MIN_LINKS = 4;
  private static final int MAX_LINKS = 256;
  private static final int EF_CONSTRUCTION = 150;
  private static final int MAX_EF_CONSTRUCTION = 10_000;

  /** Where in Lance's description of an index each option stands. */
  private static final Map<String, String> RECORDED_OPTIONS =
      Map.of(
          "metric",
          "/metric_type",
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

  private VectorSettings() {}

  public static int partitions(long rows) {
    return (int)
        Math.max(
            1,
            Math.min(
                MAX_PARTITIONS,
                Math.min(Math.sqrt((double) rows), (double) rows / MIN_PARTITION_ROWS)));
  }

  /** Returns the number of partitions that a kind of index has by default. */
  public static int partitions(String method, long rows) {
    return method.contains("HNSW")
        ? (int) Math.min(MAX_PARTITIONS, 1 + rows / GRAPH_PARTITION_ROWS)
        : partitions(rows);
  }

  /** Returns every option of an index over so many vectors; {@code 55000} if they are too few. */
  public static JsonNode choose(String method, int dimension, long vectors, IndexOptions options) {
    if (vectors == 0) {
      throw SqlState.NOT_READY.error("The column has no vector that an index could learn from");
    }
    boolean graph = method.contains("HNSW");
    int usual = partitions(method, vectors);
    ObjectNode settings =
        IndexSettings.empty()
            .put("max_iterations", options.number("max_iterations", ITERATIONS, 1, MAX_ITERATIONS))
            .put(
                "num_partitions",
                (int) Math.min(vectors, options.number("num_partitions", usual, 1, MAX_PARTITIONS)))
            .put("metric", options.metric().name())
            .put("vectors", vectors);
    if (method.endsWith("PQ")) {
      quantize(settings, dimension, vectors, options);
    }
    if (graph) {
      // pgvector allows fewer links than Lance does.
      int links = Math.max(MIN_LINKS, options.number("m", LINKS, 2, MAX_LINKS));
      int breadth =
          options.number(
              "ef_construction", Math.max(links, EF_CONSTRUCTION), links, MAX_EF_CONSTRUCTION);
      settings.put("m", links).put("ef_construction", breadth);
    }
    return settings;
  }

  /** Returns the options of a stored index, for so many partitions. */
  public static IndexOptions optionsOf(IndexState index, long partitions) {
    Map<String, String> options = new HashMap<>(Map.of("num_partitions", "" + partitions));
    RECORDED_OPTIONS.forEach(
        (option, pointer) -> {
          JsonNode value = index.stored().details().at(pointer);
          if (!value.isMissingNode()) {
            options.put(option, value.asText());
          }
        });
    return new IndexOptions(index.method(), options);
  }

  private static void quantize(
      ObjectNode settings, int dimension, long vectors, IndexOptions options) {
    List<String> widths = vectors < BYTE_CODES ? List.of("4", "8") : List.of("8", "4");
    int bits = Integer.parseInt(options.choice("num_bits", widths));
    // Codes of four bits are stored in pairs.
    int step = Byte.SIZE / bits;
    int parts = options.number("num_sub_vectors", subVectors(dimension, step), 1, dimension);
    if (vectors < (step == 1 ? BYTE_CODES : NIBBLE_CODES)
        || (vectors < BYTE_CODES && parts % step != 0)) {
      throw SqlState.NOT_READY.error(
          "IVF_PQ needs " + BYTE_CODES + " vectors to learn from, and the column has " + vectors);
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
    settings.put("num_bits", bits).put("num_sub_vectors", parts);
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
