package io.lancejdbc.jdbc.metadata;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.jdbc.common.JdbcTypes;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a metadata result, filled by column name. */
final class Row {
  private final List<ResultColumn> columns;
  private final @Nullable Object[] values;

  Row(List<ResultColumn> columns) {
    this.columns = columns;
    this.values = new Object[columns.size()];
  }

  Row set(String column, @Nullable Object value) {
    for (int i = 0; i < values.length; i++) {
      if (columns.get(i).label().equals(column)) {
        values[i] = value instanceof Number number ? Long.valueOf(number.longValue()) : value;
        return this;
      }
    }
    throw new IllegalArgumentException(column);
  }

  Row table(TableName table) {
    return set("TABLE_SCHEM", table.schema()).set("TABLE_NAME", table.name());
  }

  /** Fills the columns that describe a type, under the names that several results share. */
  Row sized(DataType type) {
    int precision = JdbcTypes.precision(type);
    return set("DATA_TYPE", JdbcTypes.code(type))
        .set("COLUMN_SIZE", precision == 0 ? null : precision)
        .set("DECIMAL_DIGITS", hasDigits(type) ? JdbcTypes.scale(type) : null);
  }

  Row radix(DataType type) {
    return set("NUM_PREC_RADIX", type.isNumeric() ? 10 : null);
  }

  List<@Nullable Object> values() {
    return Arrays.asList(values);
  }

  private static boolean hasDigits(DataType type) {
    return switch (type.kind()) {
      case DECIMAL, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> true;
      default -> type.isInteger();
    };
  }
}
