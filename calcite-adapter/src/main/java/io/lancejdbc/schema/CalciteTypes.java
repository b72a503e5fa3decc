package io.lancejdbc.schema;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** The types under which stock Calcite sees columns. What it lacks, it sees as text. */
final class CalciteTypes {
  private static final int MILLISECOND_DIGITS = 3;

  private CalciteTypes() {}

  static RelDataType of(DataType type, boolean nullable, RelDataTypeFactory factory) {
    int fraction = Math.min(type.precision(), MILLISECOND_DIGITS);
    RelDataType converted =
        switch (type.kind()) {
          case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE ->
              factory.createSqlType(SqlTypeName.valueOf(type.kind().name()));
          case DECIMAL ->
              factory.createSqlType(
                  SqlTypeName.DECIMAL, type.precision(), Math.max(0, type.scale()));
          case VARCHAR, JSON, UUID, NULL, INTERVAL, INTERVAL_MONTHS, OTHER ->
              factory.createSqlType(SqlTypeName.VARCHAR);
          case VARBINARY, BLOB -> factory.createSqlType(SqlTypeName.VARBINARY);
          case TIME -> factory.createSqlType(SqlTypeName.TIME, fraction);
          // Calcite's driver shifts its own zoned type twice, so an instant is its time in UTC.
          case TIMESTAMP, TIMESTAMPTZ -> factory.createSqlType(SqlTypeName.TIMESTAMP, fraction);
          case ARRAY, VECTOR -> factory.createArrayType(of(type.element(), true, factory), -1);
          case MAP ->
              factory.createMapType(
                  of(type.fields().get(0).type(), false, factory),
                  of(type.fields().get(1).type(), true, factory));
          case STRUCT ->
              factory.createStructType(
                  StructKind.PEEK_FIELDS_NO_EXPAND,
                  type.fields().stream().map(field -> of(field.type(), true, factory)).toList(),
                  type.fields().stream().map(StructField::name).toList());
        };
    return factory.createTypeWithNullability(converted, nullable);
  }
}
