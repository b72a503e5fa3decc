package io.lancejdbc.storage.directory;

import static io.lancejdbc.storage.directory.NamespaceManifest.ID;
import static io.lancejdbc.storage.directory.NamespaceManifest.LOCATION;
import static io.lancejdbc.storage.directory.NamespaceManifest.NAMESPACE;
import static io.lancejdbc.storage.directory.NamespaceManifest.TABLE;
import static io.lancejdbc.storage.directory.NamespaceManifest.TYPE;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.scan.ScanColumn;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.namespace.ObjectIds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one version of {@code __manifest}, being edited. Columns and kinds of rows that this
 * driver does not know pass through.
 */
final class ManifestRows {
  private static final String METADATA = "metadata";

  private static final List<Field> FIRST_COLUMNS =
      List.of(
          new Field(
              ID,
              new FieldType(
                  false, ArrowType.Utf8.INSTANCE, null, Map.of(FieldKinds.KEY_POSITION, "0")),
              List.of()),
          Field.notNullable(TYPE, ArrowType.Utf8.INSTANCE),
          Field.nullable(LOCATION, ArrowType.Utf8.INSTANCE),
          Field.nullable(METADATA, ArrowType.Utf8.INSTANCE),
          new Field(
              "base_objects",
              FieldType.nullable(ArrowType.List.INSTANCE),
              List.of(Field.nullable(ID, ArrowType.Utf8.INSTANCE))));

  /** Null if the directory has no manifest yet. */
  final @Nullable TableManifest source;

  final List<SchemaField> columns;

  /** The names as they were before any edit. */
  final NamespaceManifest before;

  private final List<String> columnNames;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private boolean changed;

  ManifestRows(@Nullable TableManifest source) throws IOException {
    this.source = source;
    columns = source == null ? FieldEntries.numbered(FIRST_COLUMNS, 0) : source.schema().columns();
    columnNames = columns.stream().map(column -> column.field().getName()).toList();
    if (source == null) {
      before = NamespaceManifest.EMPTY;
      return;
    }
    checkWritable(source);
    before = NamespaceManifest.of(source, new Cancellation());
    List<ScanColumn> all = columns.stream().<ScanColumn>map(ScanColumn.Stored::of).toList();
    NamespaceManifest.forEachRow(source, all, new Cancellation(), rows::add);
  }

  /** Refuses a manifest whose writers must know something that this driver does not. */
  static void checkWritable(TableManifest table) throws UnsupportedFormatException {
    ManifestDraft.checkWritable(table);
    NamespaceManifest.checkFlags(table, "writer");
    NamespaceManifest.textColumn(table, METADATA);
    for (SchemaField column : table.schema().columns()) {
      Field field = column.field();
      column.checkReadable();
      boolean required = !field.isNullable() && !List.of(ID, TYPE).contains(field.getName());
      if (required || ArrowTypes.of(field).contains(TypeKind.OTHER)) {
        throw new UnsupportedFormatException("a directory with the column " + field.getName());
      }
    }
  }

  void addNamespace(List<String> id, Map<String, String> properties) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    properties.forEach(json::put);
    set(add(id, NAMESPACE), METADATA, properties.isEmpty() ? null : json.toString());
  }

  void addTable(List<String> id, String location) {
    set(add(id, TABLE), LOCATION, location);
  }

  /** Enters a table under a second name, with whatever else its row holds. */
  void copyTable(List<String> id, List<String> newId, String location) {
    List<@Nullable Object> row = add(newId, TABLE);
    rows.stream().filter(has(id)).findFirst().ifPresent(old -> Collections.copy(row, old));
    set(row, ID, ObjectIds.STANDARD.join(newId));
    set(row, LOCATION, location);
  }

  void remove(List<String> id) {
    changed |= rows.removeIf(has(id));
  }

  /** Removes the tables that lie in some folders. */
  void removeAt(Collection<String> folders) {
    changed |=
        rows.removeIf(
            row -> text(row, TYPE).equals(TABLE) && folders.contains(text(row, LOCATION)));
  }

  boolean isChanged() {
    return changed;
  }

  Batch toBatch() {
    return Batch.ofRows(columns.stream().map(each -> ArrowTypes.of(each.field())).toList(), rows);
  }

  /** Adds a row, in the place of any table or namespace of that id. */
  private List<@Nullable Object> add(List<String> id, String type) {
    remove(id);
    String joined = ObjectIds.STANDARD.join(id);
    if (rows.stream().anyMatch(other -> text(other, ID).equals(joined))) {
      throw SqlState.WRONG_OBJECT_TYPE.error(
          "The name "
              + SqlText.qualifiedName(id)
              + " belongs to something that is neither a table nor a schema; choose another");
    }
    List<@Nullable Object> row = Arrays.asList(new @Nullable Object[columns.size()]);
    set(row, ID, joined);
    set(row, TYPE, type);
    rows.add(row);
    changed = true;
    return row;
  }

  /** Compares levels, since the name of a folder in the root may hold the delimiter. */
  private Predicate<List<@Nullable Object>> has(List<String> id) {
    return row ->
        List.of(TABLE, NAMESPACE).contains(text(row, TYPE))
            && ObjectIds.STANDARD.split(text(row, ID)).equals(id);
  }

  private String text(List<@Nullable Object> row, String column) {
    return Objects.toString(row.get(columnNames.indexOf(column)), "");
  }

  private void set(List<@Nullable Object> row, String column, @Nullable String value) {
    row.set(columnNames.indexOf(column), value);
  }
}
