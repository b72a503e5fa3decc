package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.ObjectColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a string literal or parameter the type of the other operand, without losing digits. */
public final class UntypedText {
  private static final int PARAMETER_SCALE = 18;

  private UntypedText() {}

  /** Casts an expression to the kind of a sibling's type if it is untyped text. */
  public static Expression adapt(Expression expression, DataType sibling) {
    return Coercion.isUntypedText(expression)
        ? Casts.cast(expression, typeBeside(expression, sibling))
        : expression;
  }

  /**
   * Adapts an operand of a comparison. Comparisons take constants boxed, so a parameter may have
   * both nanoseconds and a year that no such column can store.
   */
  public static Expression adaptForComparison(Expression expression, DataType sibling) {
    boolean temporal = Casts.hasSeconds(sibling) || sibling.kind() == TypeKind.DATE;
    if (!temporal || !(expression instanceof Parameter) || !Coercion.isUntypedText(expression)) {
      return adapt(expression, sibling);
    }
    DataType kind = sibling.kind() == TypeKind.DATE ? DataType.TIMESTAMP : sibling;
    DataType type = Casts.withPrecision(kind, DataType.MAX_SECOND_PRECISION);
    return new Call("$read", List.of(expression), type, UntypedText::compileRead);
  }

  static DataType typeBeside(Expression text, DataType sibling) {
    String written = text instanceof Constant constant ? (String) constant.value() : null;
    if (Numbers.isExact(sibling)) {
      return written == null ? exactParameterType(text, sibling) : exactType(written, sibling);
    }
    int digits = Math.max(sibling.precision(), written == null ? 0 : Casts.fractionDigits(written));
    if (sibling.kind() == TypeKind.DATE && written != null && written.indexOf(':') >= 0) {
      return DataType.timestamp(Math.max(digits, DataType.DEFAULT_SECOND_PRECISION));
    }
    if (Casts.hasSeconds(sibling)) {
      return Casts.withPrecision(
          sibling, written == null ? Math.max(digits, DataType.DEFAULT_SECOND_PRECISION) : digits);
    }
    return switch (sibling.kind()) {
      case NULL, VARCHAR, OTHER -> text.type();
      default -> sibling.withoutLengths();
    };
  }

  private static DataType exactParameterType(Expression text, DataType sibling) {
    if (text instanceof Constant) {
      return sibling;
    }
    int room = DataType.MAX_DECIMAL_PRECISION - Numbers.integerDigits(sibling);
    int scale = Math.max(sibling.scale(), Math.min(PARAMETER_SCALE, room));
    return sibling.isInteger()
        ? DataType.BIGINT
        : DataType.decimal(DataType.MAX_DECIMAL_PRECISION, scale);
  }

  private static DataType exactType(String written, DataType sibling) {
    BigDecimal number = NumberText.tryDecimal(written);
    if (number == null) {
      return sibling;
    }
    int digits = Math.max(0, number.precision() - number.scale());
    if (sibling.isInteger() && written.indexOf('.') < 0 && number.scale() == 0 && digits < 19) {
      DataType own = Constant.of(number.longValue()).type();
      return digits < Numbers.integerDigits(sibling) ? sibling : own;
    }
    int scale = Math.max(0, number.scale());
    return digits + scale > DataType.MAX_DECIMAL_PRECISION
        ? DataType.DOUBLE
        : Numbers.decimal(digits, scale);
  }

  private static Evaluator compileRead(Call call, ExecutionContext context) {
    ZoneId zone = context.settings().zone();
    return Kernels.columnWise(
        call,
        context,
        (arguments, size) -> {
          @Nullable Object[] values = new Object[size];
          for (int row = 0; row < size; row++) {
            if (arguments.get(0).get(row) instanceof String text) {
              values[row] = TemporalCasts.read(text, call.type(), zone);
            }
          }
          return new ObjectColumn(call.type(), size, values);
        });
  }
}
