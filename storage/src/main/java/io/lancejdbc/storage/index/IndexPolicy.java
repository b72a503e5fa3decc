package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the SDK may do with an index. This is the one place that decides it, and it allows only what
 * {@code IndexRoundsTest} and {@code ForeignIndexTest} prove.
 *
 * @param usable whether queries may ask the index; otherwise they scan or search exactly
 */
public record IndexPolicy(boolean usable, Update update) {
  public static final IndexPolicy LEFT_ALONE = new IndexPolicy(false, Update.NEVER);

  /** That of an index which is declared, and has no files yet. */
  public static final IndexPolicy PENDING = new IndexPolicy(false, Update.BUILD);

  /** The newest version of each kind of index that is known to work. */
  private static final Map<String, Integer> MAX_VERSIONS =
      Map.ofEntries(
          Map.entry("BTREE", 0),
          Map.entry("BITMAP", 0),
          Map.entry("LABEL_LIST", 1),
          Map.entry("ZONEMAP", 0),
          Map.entry("BLOOM_FILTER", 0),
          Map.entry("NGRAM", 0),
          Map.entry("INVERTED", 2),
          Map.entry("IVF_FLAT", 1),
          Map.entry("IVF_PQ", 1),
          Map.entry("IVF_SQ", 1),
          Map.entry("IVF_HNSW_PQ", 1),
          Map.entry("IVF_HNSW_SQ", 1));

  private static final Set<String> TOKENIZERS = Set.of("simple", "whitespace", "raw", "ngram");

  /** The languages of which Lance 7 and Lance 13 stem all but a few words alike. */
  private static final Set<String> STABLE_STEMMERS =
      Set.of("English", "French", "Italian", "Portuguese", "Spanish");

  /** How {@code OPTIMIZE} brings an index up to date. */
  public enum Update {
    /** The SDK adds the new rows, and a vector index keeps what it has learnt. */
    MERGE,
    /** It is built for the first time. */
    BUILD,
    /** It is built again. */
    REBUILD,
    /** It stays as it is, and the fragments that it covers are not compacted. */
    NEVER
  }

  /** Which Lance wrote an index, as far as its entry in the manifest shows. */
  public enum Writer {
    /** One whose entry looks like the SDK's own. */
    SAME,
    /** One that records settings which the SDK lacks, at values that change nothing. */
    NEWER,
    /** One that records too little, or something unknown. */
    UNKNOWN
  }

  /** How an index names its rows. */
  public enum RowIds {
    ADDRESSES,
    STABLE,
    /** Stable, and such that the SDK masks live rows along with the deleted ones in a search. */
    INTERLEAVED
  }

  /**
   * Judges an index.
   *
   * @param details its settings, as Lance describes them
   * @param column the type of what is indexed; null unless that is one known field
   */
  public static IndexPolicy of(
      String method,
      int version,
      Writer writer,
      JsonNode details,
      List<String> path,
      @Nullable DataType column,
      RowIds rowIds) {
    if (column == null
        || writer == Writer.UNKNOWN
        || version > MAX_VERSIONS.getOrDefault(method, -1)) {
      return LEFT_ALONE;
    }
    boolean stableRowIds = rowIds != RowIds.ADDRESSES;
    boolean searchable = rowIds != RowIds.INTERLEAVED;
    // With stable row ids, a merge keeps the old entries of rows that another writer updated.
    // A merge also loses its way to a struct's field, and to a name that needs quotes.
    boolean merges = !stableRowIds && path.size() == 1 && path.get(0).matches("[a-z_][a-z0-9_]*");
    Update update = merges ? Update.MERGE : Update.REBUILD;
    return switch (method) {
      case "BTREE" -> new IndexPolicy(true, update);
      // The SDK may have misread a list inside a struct while it built the index.
      case "LABEL_LIST" -> new IndexPolicy(path.size() == 1, update);
      // The SDK loses NaN in any index but a B-tree.
      case "BITMAP" -> new IndexPolicy(!column.isFloating(), update);
      // These hold addresses, which the SDK takes for row ids.
      case "ZONEMAP", "BLOOM_FILTER" ->
          new IndexPolicy(!column.isFloating() && !stableRowIds, Update.REBUILD);
      // The SDK's answers from it miss rows.
      case "NGRAM" -> new IndexPolicy(false, Update.REBUILD);
      case "INVERTED" -> text(writer, details, column, searchable);
      default ->
          column.kind() == TypeKind.VECTOR
                  && version > 0
                  && ranksRightly(method, details.path("metric_type").asText("l2"))
              ? new IndexPolicy(searchable, update)
              : LEFT_ALONE;
    };
  }

  /** Judges an index of the newest known version, as the SDK or a server writes it. */
  public static IndexPolicy ofNew(
      String method,
      JsonNode details,
      List<String> path,
      @Nullable DataType column,
      RowIds rowIds) {
    return of(
        method, MAX_VERSIONS.getOrDefault(method, 0), Writer.SAME, details, path, column, rowIds);
  }

  /** Tells whether a kind of vector index finds the true neighbours under a metric. */
  public static boolean ranksRightly(String method, String metric) {
    return switch (metric.toLowerCase(Locale.ROOT)) {
      case "l2", "cosine" -> true;
      case "dot" -> !method.contains("HNSW") && !method.endsWith("SQ");
      default -> false;
    };
  }

  /**
   * Refuses a vector index that would abort the process. While Lance builds or extends one, it puts
   * columns of its own beside the vectors, such as {@code __ivf_part_id}, and {@code flat} for
   * those that it does not quantize.
   */
  public static void checkColumnName(String method, List<String> path) {
    String column = String.join(".", path);
    boolean clashes =
        column.equals("flat")
            ? !method.endsWith("Q")
            : column.startsWith("__") && !column.contains(".");
    if (clashes && IndexState.isVector(method)) {
      throw SqlState.UNUSABLE_NAME.error(
          "Lance cannot write an index of kind "
              + method
              + " over a column named "
              + SqlText.name(column)
              + "; rename the column");
    }
  }

  /** Tells whether the SDK can stem a language. Its Greek stemmer ends the process. */
  static boolean canStem(String language) {
    return !language.equals("Greek");
  }

  /** A merge into a text index ends the process. */
  private static IndexPolicy text(
      Writer writer, JsonNode details, DataType column, boolean searchable) {
    String language = details.path("language").asText("English");
    boolean stemsRightly =
        !details.path("stem").asBoolean()
            || (writer == Writer.SAME ? canStem(language) : STABLE_STEMMERS.contains(language));
    boolean list = column.kind() == TypeKind.ARRAY;
    if (!TOKENIZERS.contains(details.path("base_tokenizer").asText("simple"))
        || !stemsRightly
        || (list ? column.element() : column).kind() != TypeKind.VARCHAR) {
      return LEFT_ALONE;
    }
    // The SDK ranks each element of a list as a row, and under a filter sees only the last.
    return new IndexPolicy(searchable && !list, Update.REBUILD);
  }
}
