package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.storage.TableIndex;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An index of a version.
 *
 * @param kind its method as far as that is known at no cost; {@code VECTOR} for some older indexes
 * @param paths the names that lead to each indexed field
 * @param segments its parts; none are known of a server's index
 * @param settings may load Lance's library, and read the files of an older vector index
 * @param verdict may do the same
 */
public record StoredIndex(
    String name,
    String kind,
    List<List<String>> paths,
    List<Segment> segments,
    IndexPolicy.Writer writer,
    Supplier<Settings> settings,
    Supplier<IndexPolicy> verdict) {
  public static final String UNKNOWN = "UNKNOWN";

  /**
   * How an index was built.
   *
   * @param details Lance's description of the settings; empty where it has none
   */
  public record Settings(String method, JsonNode details) {}

  /** A part of an index. Its fragments are null if its writer did not record them. */
  public record Segment(UUID id, @Nullable Set<Integer> fragments) {
    public boolean mayCover(int fragment) {
      return fragments == null || fragments.contains(fragment);
    }
  }

  public JsonNode details() {
    return settings.get().details();
  }

  public IndexPolicy policy() {
    return verdict.get();
  }

  public String method() {
    return settings.get().method();
  }

  public TableIndex describe() {
    return new TableIndex(name, kind, paths.stream().map(path -> String.join(".", path)).toList());
  }

  /** Returns the method that SQL names for one of Lance's kinds of index. */
  public static String method(String type) {
    String method = type.toUpperCase(Locale.ROOT);
    return switch (method) {
      case "FTS" -> "INVERTED";
      case "LABELLIST" -> "LABEL_LIST";
      case "BLOOMFILTER" -> "BLOOM_FILTER";
      default -> method;
    };
  }
}
