package io.lancejdbc.storage.table;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.rows.RowChecks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A table to be created, which Lance is known to be able to store and read. */
public final class TableDefinition {
  private final Schema schema;
  private final List<String> primaryKey;
  private final TableOptions options;
  private final String fileVersion;

  /** Checks a definition. The columns of the key, which is as written, become NOT NULL. */
  public TableDefinition(
      List<TableColumn> columns, List<String> key, @Nullable String comment, TableOptions options) {
    if (columns.isEmpty()) {
      throw SqlState.SYNTAX_ERROR.error("A table needs a list of columns, or AS and a query");
    }
    Limit.COLUMNS.check(columns.size());
    this.options = options;
    this.fileVersion =
        Objects.requireNonNullElse(options.fileVersion(), NewFields.usualVersion(columns));
    checkDistinct(columns.stream().map(TableColumn::name).toList(), "The table");
    this.primaryKey = key.stream().map(name -> keyColumn(columns, name)).toList();
    checkDistinct(primaryKey, "The primary key");
    this.schema =
        new Schema(
            columns.stream()
                .map(column -> inKey(NewFields.of(column, fileVersion), primaryKey))
                .toList(),
            comment == null ? Map.of() : Map.of(ColumnMetadata.COMMENT, comment));
  }

  /** Takes the definition of a stored table. The legacy file version becomes the stable one. */
  public TableDefinition(Schema schema, List<String> primaryKey, TableOptions options) {
    this.schema = schema;
    this.primaryKey = primaryKey;
    this.options = options;
    String version = options.fileVersion();
    this.fileVersion =
        version == null || NewFields.isLegacy(version) ? NewFields.STABLE_VERSION : version;
  }

  /** Returns this definition with a primary key, by its exact names, and other constraints. */
  public TableDefinition with(List<String> key, Constraints constraints) {
    Map<String, String> metadata = new HashMap<>(schema.getCustomMetadata());
    metadata.compute(Constraints.METADATA_KEY, (unused, old) -> constraints.text());
    List<Field> fields = schema.getFields().stream().map(field -> inKey(field, key)).toList();
    return new TableDefinition(new Schema(fields, metadata), key, options, fileVersion);
  }

  private TableDefinition(Schema schema, List<String> key, TableOptions options, String version) {
    this.schema = schema;
    this.primaryKey = key;
    this.options = options;
    this.fileVersion = version;
  }

  public Constraints constraints() {
    return Constraints.read(schema.getCustomMetadata(), schema.getFields());
  }

  /** Returns the table's rows in a stream that checks all constraints but foreign keys. */
  public Operator checking(TableLocation table, Operator rows, ExecutionContext context) {
    List<Constraint> all = constraints().withPrimaryKey(table.name(), primaryKey);
    return RowChecks.checking(table, schema.getFields(), all, rows, context);
  }

  /** Returns the types that the columns will have, which rows must be cast to. */
  public List<DataType> types() {
    return schema.getFields().stream().map(ArrowTypes::of).toList();
  }

  public Schema schema() {
    return schema;
  }

  public TableOptions options() {
    return options;
  }

  public String fileVersion() {
    return fileVersion;
  }

  public int rowsPerFile() {
    return Objects.requireNonNullElse(options.rowsPerFile(), TableOptions.DEFAULT_ROWS_PER_FILE);
  }

  public List<String> primaryKey() {
    return primaryKey;
  }

  private static Field inKey(Field field, List<String> key) {
    int position = key.indexOf(field.getName());
    if (position < 0) {
      return field;
    }
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    metadata.putAll(ColumnMetadata.ofKeyColumn(position));
    return new Field(
        field.getName(),
        new FieldType(false, field.getType(), field.getDictionary(), metadata),
        field.getChildren());
  }

  /** Returns the exact name of a column that can be in a key. */
  public static String keyColumn(List<TableColumn> columns, String name) {
    TableColumn column = TableColumn.find(columns, name);
    checkKeyType(column);
    return column.name();
  }

  public static void checkKeyType(TableColumn column) {
    if (column.type().storage() == TypeKind.Storage.OBJECT
        || column.type().kind() == TypeKind.JSON) {
      throw SqlState.NOT_SUPPORTED.error(
          "Column "
              + SqlText.name(column.name())
              + " is "
              + column.type()
              + ", which cannot be in a key");
    }
  }

  public static void checkDistinct(List<String> names, String owner) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw SqlState.DUPLICATE_COLUMN
            .error(owner + " has two columns named " + SqlText.name(name))
            .about(name);
      }
    }
  }
}
