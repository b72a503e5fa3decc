package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.storage.sdk.version.Fragments;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lance.Dataset;
import org.lance.fragment.DataFile;
import org.lance.schema.LanceField;

/**
 * The numbers by which a dataset's files and indexes know its fields.
 *
 * @param byColumn each column's id and then those below it; empty where the SDK cannot tell
 * @param unused the lowest id from which on none is taken
 */
record FieldIds(Map<String, List<Integer>> byColumn, int unused) {

  /** Room for the ids that no file shows: those of columns that were added without values. */
  private static final int UNSEEN_IDS = 1_000;

  static FieldIds of(Dataset dataset) {
    Map<String, List<Integer>> byColumn = read(dataset);
    IntStream inFiles =
        Fragments.of(dataset).stream()
            .flatMap(fragment -> fragment.getFiles().stream())
            .flatMapToInt(file -> Arrays.stream(file.getFields()));
    IntStream inSchema = byColumn.values().stream().flatMap(List::stream).mapToInt(id -> id);
    int highest = IntStream.concat(inFiles, inSchema).max().orElse(-1);
    // Without files nothing shows any id, and each version may have taken such room.
    long unseen = UNSEEN_IDS * (highest < 0 ? dataset.version() : 1);
    return new FieldIds(byColumn, Math.toIntExact(highest + (byColumn.isEmpty() ? unseen : 1)));
  }

  /** Tells whether a file is known to be of no use without a column. */
  boolean holdsOnly(DataFile file, String column) {
    return !byColumn.isEmpty()
        && byColumn.entrySet().stream()
            .filter(other -> !other.getKey().equals(column))
            .flatMap(other -> other.getValue().stream())
            .noneMatch(id -> Arrays.stream(file.getFields()).anyMatch(stored -> stored == id));
  }

  private static Map<String, List<Integer>> read(Dataset dataset) {
    List<LanceField> columns;
    try {
      columns = dataset.getLanceSchema().fields();
    } catch (RuntimeException e) {
      // The SDK throws for a table with a dictionary, or with nested fixed-size lists.
      return Map.of();
    }
    return columns.stream()
        .collect(Collectors.toMap(LanceField::getName, column -> ids(column).toList()));
  }

  private static Stream<Integer> ids(LanceField field) {
    return Stream.concat(
        Stream.of(field.getId()), field.getChildren().stream().flatMap(FieldIds::ids));
  }
}
