package io.lancejdbc.catalog.scan;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.catalog.TableIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.lance.Dataset;
import org.lance.index.IndexCriteria;
import org.lance.index.IndexDescription;

/**
 * An index of a version.
 *
 * @param paths the names that lead to each indexed field
 */
record StoredIndex(String name, String method, List<List<String>> paths) {
  static List<StoredIndex> read(Dataset dataset, StoredSchema schema) {
    List<StoredIndex> indexes = new ArrayList<>();
    List<IndexDescription> descriptions;
    try {
      descriptions = dataset.describeIndices();
    } catch (IllegalArgumentException e) {
      if (!String.valueOf(e.getMessage()).contains("index plugin")) {
        throw e;
      }
      return ofUnknownMethod(dataset, schema);
    }
    Map<Integer, List<String>> paths = new HashMap<>(schema.pathsById());
    if (paths.isEmpty() && !descriptions.isEmpty()) {
      askForPaths(dataset, schema.fields(), List.of(), paths);
    }
    for (IndexDescription index : descriptions) {
      // Lance keeps bookkeeping of its own as indexes over no field.
      if (!index.getFieldIds().isEmpty()) {
        List<List<String>> indexed =
            index.getFieldIds().stream().filter(paths::containsKey).map(paths::get).toList();
        indexes.add(new StoredIndex(index.getName(), method(index.getIndexType()), indexed));
      }
    }
    return List.copyOf(indexes);
  }

  TableIndex describe() {
    return new TableIndex(
        name, method, paths.stream().map(path -> String.join(".", path)).toList());
  }

  /** One index of a kind that only a newer Lance has keeps it from describing any. */
  private static List<StoredIndex> ofUnknownMethod(Dataset dataset, StoredSchema schema) {
    Map<Integer, List<String>> paths = schema.pathsById();
    return dataset.getIndexes().stream()
        .filter(index -> !index.fields().isEmpty())
        .map(
            index ->
                new StoredIndex(
                    index.name(),
                    "UNKNOWN",
                    index.fields().stream().filter(paths::containsKey).map(paths::get).toList()))
        .distinct()
        .toList();
  }

  private static void askForPaths(
      Dataset dataset, List<Field> fields, List<String> parent, Map<Integer, List<String>> paths) {
    for (Field field : fields) {
      List<String> path =
          ImmutableList.<String>builder().addAll(parent).add(field.getName()).build();
      IndexCriteria criteria =
          new IndexCriteria.Builder().forColumn(String.join(".", path)).build();
      if (LanceText.isPassable(field.getName())) {
        for (IndexDescription index : dataset.describeIndices(criteria)) {
          index.getFieldIds().forEach(id -> paths.put(id, path));
        }
        if (field.getType() instanceof ArrowType.Struct) {
          askForPaths(dataset, field.getChildren(), path, paths);
        }
      }
    }
  }

  static String method(String type) {
    String method = type.toUpperCase(Locale.ROOT);
    return switch (method) {
      case "FTS" -> "INVERTED";
      case "LABELLIST" -> "LABEL_LIST";
      case "BLOOMFILTER" -> "BLOOM_FILTER";
      default -> method;
    };
  }
}
