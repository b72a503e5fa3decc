package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.storage.TableIndex;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An index of a version.
 *
 * @param paths the names that lead to each indexed field
 * @param details Lance's description of the settings; empty where it has none
 * @param segments its parts; none are known of a server's index
 */
public record StoredIndex(
    String name,
    String method,
    List<List<String>> paths,
    JsonNode details,
    List<Segment> segments,
    IndexPolicy.Writer writer,
    IndexPolicy policy) {
  public static final String UNKNOWN = "UNKNOWN";

  /** A part of an index. Its fragments are null if its writer did not record them. */
  public record Segment(UUID id, @Nullable Set<Integer> fragments) {
    public boolean mayCover(int fragment) {
      return fragments == null || fragments.contains(fragment);
    }
  }

  public TableIndex describe() {
    return new TableIndex(
        name, method, paths.stream().map(path -> String.join(".", path)).toList());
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
