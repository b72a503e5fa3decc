package io.lancejdbc.session.metadata;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SequenceOptions;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of {@code information_schema.columns}. */
final class ColumnRows {
  private ColumnRows() {}

  static List<InformationRow> of(TableName table, Relation relation) {
    List<InformationRow> rows = new ArrayList<>();
    for (TableColumn column : relation.columns()) {
      InformationRow row = type(column.type()).table(table);
      row.set("column_name", column.name());
      row.set("ordinal_position", rows.size() + 1);
      row.set("column_default", column.defaultValue());
      row.set("is_nullable", column.nullable());
      row.set("column_comment", column.comment());
      Identity identity = column.identity();
      row.set("is_identity", identity != null);
      if (identity != null) {
        SequenceOptions options = identity.options();
        row.set("identity_generation", identity.isAlways() ? "ALWAYS" : "BY DEFAULT");
        row.set("identity_start", String.valueOf(options.start()));
        row.set("identity_increment", String.valueOf(options.increment()));
        row.set("identity_maximum", String.valueOf(options.max()));
        row.set("identity_minimum", String.valueOf(options.min()));
        row.set("identity_cycle", options.cycle());
      }
      rows.add(row);
    }
    return rows;
  }

  /** Returns a row with the values that describe a type. */
  static InformationRow type(DataType type) {
    boolean decimal = type.kind() == TypeKind.DECIMAL;
    Integer digits = digits(type);
    Integer precision = type.precision();
    InformationRow row = new InformationRow();
    row.set("data_type", type.toString());
    row.set("character_maximum_length", type.hasLength() ? precision : null);
    row.set("numeric_precision", digits);
    row.set("numeric_precision_radix", digits == null ? null : Integer.valueOf(decimal ? 10 : 2));
    row.set("numeric_scale", decimal || type.isInteger() ? Integer.valueOf(type.scale()) : null);
    row.set(
        "datetime_precision",
        switch (type.kind()) {
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> precision;
          default -> null;
        });
    return row;
  }

  /** Returns a number's digits, which are binary but for a DECIMAL. */
  private static @Nullable Integer digits(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> 8;
      case SMALLINT -> 16;
      case INTEGER -> 32;
      case BIGINT -> 64;
      case REAL -> 24;
      case DOUBLE -> 53;
      case DECIMAL -> Integer.valueOf(type.precision());
      default -> null;
    };
  }
}
