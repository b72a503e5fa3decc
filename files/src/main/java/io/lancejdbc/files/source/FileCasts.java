package io.lancejdbc.files.source;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Casts a file's values to a column, without cutting text or rounding a fraction to an integer. */
public final class FileCasts {
  private FileCasts() {}

  /** Casts a value to a column's type. A value that is too long is an error. */
  public static Expression cast(Expression value, DataType type) {
    return Casts.assign(Casts.cast(value, type.withoutLengths()), type);
  }

  /**
   * Puts a check before a cast, unless the types rule out fractions.
   *
   * @param content the type of the values, or for text the type that was inferred for it
   */
  public static Evaluator refusingFractions(
      Evaluator cast,
      Expression input,
      DataType content,
      DataType target,
      ExecutionContext context) {
    if (!mayHaveFractions(content, target)) {
      return cast;
    }
    Evaluator spelled = Evaluators.compile(Casts.cast(input, integersAsText(target)), context);
    return batch -> {
      Column texts = spelled.evaluate(batch);
      for (int row = 0; row < batch.size(); row++) {
        check(texts.get(row), target);
      }
      return cast.evaluate(batch);
    };
  }

  private static boolean mayHaveFractions(DataType from, DataType to) {
    if (to.isInteger()) {
      return from.isFloating()
          || (from.kind() == TypeKind.DECIMAL
              ? from.scale() > 0
              : from.kind() == TypeKind.VARCHAR || from.kind() == TypeKind.JSON);
    }
    for (StructField field : to.fields()) {
      List<StructField> named = Names.matching(field.name(), from.fields(), StructField::name);
      List<StructField> sources = named.isEmpty() ? from.fields() : named;
      if (sources.isEmpty()
          ? mayHaveFractions(from, field.type())
          : sources.stream().anyMatch(source -> mayHaveFractions(source.type(), field.type()))) {
        return true;
      }
    }
    return false;
  }

  private static DataType integersAsText(DataType type) {
    return type.isInteger()
        ? DataType.VARCHAR
        : type.withPartTypes(i -> integersAsText(type.fields().get(i).type()));
  }

  private static void check(@Nullable Object value, DataType type) {
    if (value instanceof String text && type.isInteger() && !text.isEmpty()) {
      whole(text, type);
    } else if (value instanceof List<?> parts && type.kind() != TypeKind.VECTOR) {
      boolean struct = type.kind() == TypeKind.STRUCT;
      for (int i = 0; i < parts.size(); i++) {
        check(parts.get(i), struct ? type.fields().get(i).type() : type.element());
      }
    }
  }

  /** Tells whether a text has only digits, perhaps after a minus, and perhaps points. */
  public static boolean isPlain(String value, boolean pointAllowed) {
    for (int i = value.charAt(0) == '-' ? 1 : 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if ((c < '0' || c > '9') && !(pointAllowed && c == '.')) {
        return false;
      }
    }
    return true;
  }

  /** Lets 12.0 into an integer column, but does not round 12.5. */
  public static String whole(String value, DataType type) {
    BigDecimal number = isPlain(value, false) ? null : NumberText.tryDecimal(value);
    if (number == null || number.scale() < -DataType.MAX_DECIMAL_PRECISION) {
      return value;
    }
    BigDecimal stripped = number.stripTrailingZeros();
    if (stripped.scale() > 0) {
      throw SqlState.INVALID_CAST_VALUE.error(
          "Cannot read "
              + ValueText.excerpt(value)
              + " as "
              + type
              + ", because it has a fraction");
    }
    return stripped.toPlainString();
  }
}
