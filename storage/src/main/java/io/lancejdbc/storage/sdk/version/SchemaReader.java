package io.lancejdbc.storage.sdk.version;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ipc.ScanOptions;
import org.lance.schema.LanceField;
import org.lance.schema.LanceSchema;

/** Reads the columns of a dataset. */
final class SchemaReader {
  private SchemaReader() {}

  static StoredSchema read(Dataset dataset) throws IOException {
    Schema schema = dataset.getSchema();
    List<Field> fields = schema.getFields();
    Map<Integer, List<String>> paths = new HashMap<>();
    List<String> key;
    LanceSchema numbered = numberedSchema(dataset);
    if (numbered == null) {
      fields = withDictionaries(dataset, fields);
      key = StoredSchema.declaredKey(fields);
    } else {
      addPaths(numbered.fields(), List.of(), paths);
      key =
          numbered.getUnenforcedPrimaryKey().stream()
              .map(field -> String.join(".", Objects.requireNonNull(paths.get(field.getId()))))
              .toList();
    }
    String comment =
        dataset
            .getTableMetadata()
            .getOrDefault(
                ColumnMetadata.COMMENT, schema.getCustomMetadata().get(ColumnMetadata.COMMENT));
    return new StoredSchema(
        fields, ColumnMetadata.columnsOf(fields), key, Strings.emptyToNull(comment), paths);
  }

  /** Returns null for a table with a dictionary or nested fixed-size lists: the SDK throws. */
  private static @Nullable LanceSchema numberedSchema(Dataset dataset) {
    try {
      return dataset.getLanceSchema();
    } catch (RuntimeException e) {
      return null;
    }
  }

  private static void addPaths(
      List<LanceField> fields, List<String> parent, Map<Integer, List<String>> paths) {
    for (LanceField field : fields) {
      List<String> path =
          ImmutableList.<String>builder().addAll(parent).add(field.getName()).build();
      paths.put(field.getId(), path);
      addPaths(field.getChildren(), path, paths);
    }
  }

  /** The SDK's schema shows a dictionary as its integer codes; only a reader knows the values. */
  private static List<Field> withDictionaries(Dataset dataset, List<Field> fields)
      throws IOException {
    ScanOptions.Builder noRows = new ScanOptions.Builder().fragmentIds(List.of());
    List<Field> asked = fields;
    if (fields.stream().anyMatch(field -> field.getName().indexOf('`') >= 0)) {
      asked = fields.stream().filter(field -> LanceText.isNameable(field.getName())).toList();
      noRows.columns(
          asked.stream().map(field -> LanceText.path(List.of(field.getName()))).toList());
    }
    try (ArrowReader reader = Scanners.open(dataset, noRows.build())) {
      Map<String, Field> merged = new HashMap<>();
      merge(asked, reader.getVectorSchemaRoot().getSchema().getFields(), reader)
          .forEach(field -> merged.put(field.getName(), field));
      return fields.stream().map(field -> merged.getOrDefault(field.getName(), field)).toList();
    }
  }

  private static List<Field> merge(
      List<Field> stored, List<Field> read, DictionaryProvider dictionaries) {
    if (stored.size() != read.size()) {
      return stored;
    }
    List<Field> merged = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      Field field = stored.get(i);
      DictionaryEncoding encoding = read.get(i).getDictionary();
      if (encoding == null) {
        List<Field> children = merge(field.getChildren(), read.get(i).getChildren(), dictionaries);
        merged.add(new Field(field.getName(), field.getFieldType(), children));
      } else {
        Field values = dictionaries.lookup(encoding.getId()).getVector().getField();
        FieldType type =
            new FieldType(field.isNullable(), values.getType(), encoding, field.getMetadata());
        merged.add(new Field(field.getName(), type, values.getChildren()));
      }
    }
    return merged;
  }
}
