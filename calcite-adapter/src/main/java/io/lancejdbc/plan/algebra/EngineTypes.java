package io.lancejdbc.plan.algebra;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Shows the engine's types to Calcite. All are nullable, and all but BOOLEAN are opaque, so that no
 * rule derives a type or casts a value by Calcite's own rules.
 */
final class EngineTypes extends SqlTypeFactoryImpl {
  private final Map<DataType, RelDataType> known = new HashMap<>();
  private @Nullable RexBuilder rexBuilder;

  EngineTypes() {
    super(RelDataTypeSystem.DEFAULT);
  }

  static DataType unwrap(RelDataType type) {
    return type instanceof Opaque opaque ? opaque.type : DataType.BOOLEAN;
  }

  RexBuilder rexBuilder() {
    if (rexBuilder == null) {
      rexBuilder = new RexBuilder(this);
    }
    return rexBuilder;
  }

  RelDataType wrap(DataType type) {
    return known.computeIfAbsent(
        type,
        unused ->
            type.kind() == TypeKind.BOOLEAN
                ? createTypeWithNullability(createSqlType(SqlTypeName.BOOLEAN), true)
                : canonize(new Opaque(type)));
  }

  RelDataType row(List<DataType> types, List<String> names) {
    return createStructType(
        types.stream().map(this::wrap).toList(), SqlValidatorUtil.uniquify(names, true));
  }

  /** The inputs of a set operation already have equal types. */
  @Override
  public RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    return types.get(0);
  }

  private static final class Opaque extends AbstractSqlType {
    private final DataType type;

    Opaque(DataType type) {
      super(SqlTypeName.OTHER, true, null);
      this.type = type;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      describe(type, text);
    }

    private static void describe(DataType type, StringBuilder text) {
      text.append(type.kind()).append('(').append(type.precision()).append(',');
      text.append(type.scale()).append(',').append(type.spareDigits());
      for (StructField field : type.fields()) {
        text.append(',').append(field.named() ? SqlText.quotedName(field.name()) : "");
        describe(field.type(), text);
      }
      text.append(')');
    }
  }
}
