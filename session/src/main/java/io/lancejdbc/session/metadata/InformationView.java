package io.lancejdbc.session.metadata;

import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema}: their columns, and the rows for one schema or table. */
public enum InformationView {
  SCHEMATA(required("catalog_name", VARCHAR), required("schema_name", VARCHAR)),
  TABLES(
      required("table_catalog", VARCHAR),
      required("table_schema", VARCHAR),
      required("table_name", VARCHAR),
      required("table_type", VARCHAR),
      optional("table_comment", VARCHAR)),
  COLUMNS(
      required("table_catalog", VARCHAR),
      required("table_schema", VARCHAR),
      required("table_name", VARCHAR),
      required("column_name", VARCHAR),
      required("ordinal_position", INTEGER),
      optional("column_default", VARCHAR),
      required("is_nullable", VARCHAR),
      required("data_type", VARCHAR),
      optional("character_maximum_length", INTEGER),
      optional("numeric_precision", INTEGER),
      optional("numeric_precision_radix", INTEGER),
      optional("numeric_scale", INTEGER),
      optional("datetime_precision", INTEGER),
      optional("column_comment", VARCHAR));

  static final String SCHEMA = "information_schema";

  /** There are no catalogs, but NULL would empty the customary joins on all parts of a name. */
  static final String CATALOG = ExecutionSettings.CATALOG;

  @SuppressWarnings("ImmutableEnumChecker") // A column is a record of immutable values.
  private final ImmutableList<TableColumn> columns;

  InformationView(TableColumn... columns) {
    this.columns = ImmutableList.copyOf(columns);
  }

  /** Returns the view that a reference means; null if it lies outside this schema. */
  public static @Nullable InformationView of(TableReference table) {
    if (table instanceof TableReference.Direct direct) {
      return find(view -> view.location().equals(direct.location()));
    }
    List<String> parts = table instanceof TableReference.Named named ? named.parts() : List.of();
    if (parts.size() != 2 || !parts.get(0).equalsIgnoreCase(SCHEMA)) {
      return null;
    }
    InformationView found = find(view -> view.name().equalsIgnoreCase(parts.get(1)));
    if (found == null) {
      throw SqlState.NO_SUCH_TABLE.error(
          SqlText.qualifiedName(parts)
              + " does not exist; the views are schemata, tables and columns");
    }
    return found;
  }

  private static @Nullable InformationView find(Predicate<InformationView> test) {
    return Stream.of(values()).filter(test).findFirst().orElse(null);
  }

  TableLocation location() {
    return new TableLocation(SCHEMA, name().toLowerCase(Locale.ROOT), "", Map.of());
  }

  List<TableColumn> columns() {
    return columns;
  }

  /** Returns a row of TABLES. Only the comment takes opening the table. */
  static List<@Nullable Object> tableRow(
      TableName table, boolean withComment, CatalogMetadata metadata) {
    String type = metadata.type(table);
    return BoxedValues.listOf(
        CATALOG,
        table.schema(),
        table.name(),
        type.equals("TABLE") ? "BASE TABLE" : type,
        withComment ? metadata.comment(table) : null);
  }

  static List<List<@Nullable Object>> columnRows(TableName table, Relation relation) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (TableColumn column : relation.columns()) {
      DataType type = column.type();
      boolean decimal = type.kind() == TypeKind.DECIMAL;
      Long digits = digits(type);
      Long precision = (long) type.precision();
      rows.add(
          BoxedValues.listOf(
              CATALOG,
              table.schema(),
              table.name(),
              column.name(),
              rows.size() + 1L,
              column.defaultValue(),
              column.nullable() ? "YES" : "NO",
              type.toString(),
              type.hasLength() ? precision : null,
              digits,
              digits == null ? null : Long.valueOf(decimal ? 10 : 2),
              decimal || type.isInteger() ? Long.valueOf(type.scale()) : null,
              switch (type.kind()) {
                case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> precision;
                default -> null;
              },
              column.comment()));
    }
    return rows;
  }

  /** Returns a number's digits, which are binary but for a DECIMAL. */
  private static @Nullable Long digits(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> 8L;
      case SMALLINT -> 16L;
      case INTEGER -> 32L;
      case BIGINT -> 64L;
      case REAL -> 24L;
      case DOUBLE -> 53L;
      case DECIMAL -> Long.valueOf(type.precision());
      default -> null;
    };
  }

  private static TableColumn required(String name, DataType type) {
    return new TableColumn(name, type, false, null);
  }

  private static TableColumn optional(String name, DataType type) {
    return new TableColumn(name, type, true, null);
  }
}
