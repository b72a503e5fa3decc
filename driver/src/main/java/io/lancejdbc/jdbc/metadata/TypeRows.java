package io.lancejdbc.jdbc.metadata;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.jdbc.common.JdbcTypes;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of {@code getTypeInfo}. */
final class TypeRows {
  private static final int SECOND_DIGITS = DataType.MAX_SECOND_PRECISION;
  private static final int DECIMAL_DIGITS = DataType.MAX_DECIMAL_PRECISION;

  /** Each type at its widest. Of two with one JDBC code, the closer to that code comes first. */
  private static final List<Entry> TYPES =
      List.of(
          new Entry(DataType.BOOLEAN, null, null),
          new Entry(DataType.TINYINT, null, null),
          new Entry(DataType.SMALLINT, null, null),
          new Entry(DataType.INTEGER, null, null),
          new Entry(DataType.BIGINT, null, null),
          new Entry(DataType.REAL, null, null),
          new Entry(DataType.DOUBLE, null, null),
          new Entry(DataType.decimal(DECIMAL_DIGITS, DECIMAL_DIGITS), null, "precision,scale"),
          new Entry(DataType.VARCHAR, "'", "length"),
          new Entry(DataType.JSON, "'", null),
          new Entry(DataType.VARBINARY, "X'", "length"),
          new Entry(DataType.BLOB, "X'", null),
          new Entry(DataType.DATE, "DATE '", null),
          new Entry(DataType.time(SECOND_DIGITS), "TIME '", "precision"),
          new Entry(DataType.timestamp(SECOND_DIGITS), "TIMESTAMP '", "precision"),
          new Entry(DataType.timestampTz(SECOND_DIGITS), "TIMESTAMPTZ '", "precision"),
          new Entry(DataType.interval(SECOND_DIGITS), "INTERVAL '", null),
          new Entry(DataType.UUID, "UUID '", null),
          new Entry(DataType.array(DataType.NULL), null, null),
          new Entry(DataType.vector(Integer.MAX_VALUE, Float.SIZE), null, "dimension"),
          new Entry(DataType.struct(List.of()), null, "fields"),
          new Entry(DataType.map(DataType.NULL, DataType.NULL), null, "key type,value type"));

  private record Entry(
      DataType type, @Nullable String literalPrefix, @Nullable String parameters) {}

  private TypeRows() {}

  static List<Row> all() {
    return TYPES.stream()
        .sorted(Comparator.comparingInt(entry -> JdbcTypes.code(entry.type())))
        .map(TypeRows::row)
        .toList();
  }

  /** Tells whether CAST takes a value of one JDBC type to another. */
  static boolean canCast(int fromCode, int toCode) {
    DataType from = closest(fromCode);
    DataType to = closest(toCode);
    if (from == null || to == null) {
      return false;
    }
    try {
      return Casts.cast(new ColumnRef(0, from), to).type().equals(to);
    } catch (QueryException e) {
      return false;
    }
  }

  private static @Nullable DataType closest(int code) {
    return TYPES.stream()
        .map(Entry::type)
        .filter(type -> JdbcTypes.code(type) == code)
        .findFirst()
        .orElse(null);
  }

  private static Row row(Entry entry) {
    DataType type = entry.type();
    boolean text = type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.JSON;
    int precision = JdbcTypes.precision(type);
    return Layout.TYPES
        .row()
        .set("TYPE_NAME", type.kind().name())
        .set("DATA_TYPE", JdbcTypes.code(type))
        .set("PRECISION", precision == 0 ? null : precision)
        .set("LITERAL_PREFIX", entry.literalPrefix())
        .set("LITERAL_SUFFIX", entry.literalPrefix() == null ? null : "'")
        .set("CREATE_PARAMS", entry.parameters())
        .set("NULLABLE", DatabaseMetaData.typeNullable)
        .set("CASE_SENSITIVE", text)
        .set("SEARCHABLE", text ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
        .set("UNSIGNED_ATTRIBUTE", false)
        .set("FIXED_PREC_SCALE", type.kind() == TypeKind.DECIMAL)
        .set("AUTO_INCREMENT", type.isInteger())
        .set("MINIMUM_SCALE", 0)
        .set("MAXIMUM_SCALE", JdbcTypes.scale(type))
        .radix(type);
  }
}
