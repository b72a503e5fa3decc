package io.lancejdbc.spark;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/**
 * Spells the expressions that mean the same to Spark and to the driver. Arithmetic, casts and
 * functions differ in rounding, overflow and zones, so Spark keeps them.
 */
final class PushedSql {
  private PushedSql() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String string(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Returns null for an expression that Spark must compute. */
  static @Nullable String of(Expression expression) {
    if (expression instanceof Literal<?> literal) {
      return literal(literal.value(), literal.dataType());
    }
    if (expression instanceof NamedReference column) {
      return column.fieldNames().length == 1 ? name(column.fieldNames()[0]) : null;
    }
    List<String> inputs = new ArrayList<>();
    for (Expression child : expression.children()) {
      String input = of(child);
      if (input == null) {
        return null;
      }
      inputs.add(input);
    }
    if (expression instanceof GeneralScalarExpression call) {
      String text = predicate(call.name(), inputs);
      return text == null ? null : "(" + text + ")";
    }
    if (expression instanceof SortOrder order) {
      // A constant would be read as a position in the select list.
      return order.expression() instanceof Literal<?>
          ? null
          : inputs.get(0) + " " + order.direction() + " " + order.nullOrdering();
    }
    return aggregate(expression, String.join(", ", inputs));
  }

  private static @Nullable String predicate(String name, List<String> inputs) {
    return switch (name) {
      case "=", "<>", "<", "<=", ">", ">=", "AND", "OR" -> String.join(" " + name + " ", inputs);
      case "<=>" -> String.join(" IS NOT DISTINCT FROM ", inputs);
      case "NOT" -> "NOT " + inputs.get(0);
      case "IS_NULL" -> inputs.get(0) + " IS NULL";
      case "IS_NOT_NULL" -> inputs.get(0) + " IS NOT NULL";
      case "BOOLEAN_EXPRESSION" -> inputs.get(0);
      case "IN" ->
          inputs.size() == 1
              ? null
              : inputs.get(0) + " IN (" + String.join(", ", inputs.subList(1, inputs.size())) + ")";
      case "STARTS_WITH", "ENDS_WITH", "CONTAINS" -> name + "(" + String.join(", ", inputs) + ")";
      default -> null;
    };
  }

  private static @Nullable String aggregate(Expression call, String input) {
    if (call instanceof CountStar) {
      return "COUNT(*)";
    }
    if (call instanceof Count count) {
      return aggregate("COUNT", count.isDistinct(), input);
    }
    if (call instanceof Sum sum) {
      return aggregate("SUM", sum.isDistinct(), input);
    }
    if (call instanceof Avg average) {
      return aggregate("AVG", average.isDistinct(), input);
    }
    if (call instanceof Min) {
      return aggregate("MIN", false, input);
    }
    return call instanceof Max ? aggregate("MAX", false, input) : null;
  }

  private static String aggregate(String name, boolean distinct, String input) {
    return name + (distinct ? "(DISTINCT " : "(") + input + ")";
  }

  /** Spells a value from Spark's internal form, in which times are counts since the epoch. */
  private static @Nullable String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof Integer days && type.equals(DataTypes.DateType)) {
      return "DATE '" + LocalDate.ofEpochDay(days) + "'";
    }
    if (value instanceof Long micros && type.equals(DataTypes.TimestampType)) {
      return "TIMESTAMPTZ '" + instant(micros) + "'";
    }
    if (value instanceof Long micros && type.equals(DataTypes.TimestampNTZType)) {
      return "TIMESTAMP '" + LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC) + "'";
    }
    if (value instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal().toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    if (type.equals(DataTypes.StringType)) {
      return string(value.toString());
    }
    return switch (type.typeName()) {
      case "boolean", "byte", "short", "integer", "long" -> value.toString();
      case "float" -> "CAST('" + value + "' AS REAL)";
      case "double" -> "CAST('" + value + "' AS DOUBLE)";
      default -> null;
    };
  }

  private static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
