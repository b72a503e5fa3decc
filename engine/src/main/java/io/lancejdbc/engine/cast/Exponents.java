package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.util.List;

/**
 * Bounds, as powers of ten, on the magnitude of an exact expression's non-zero values. They are
 * often much tighter than its type's, as in {@code count::DECIMAL}.
 *
 * @param lower every value is at least ten to this power
 * @param upper every value is below ten to this power
 */
public record Exponents(int lower, int upper) {
  /** A total is taken to have at most ten billion terms of the largest value. */
  static final int TOTAL_DIGITS = 10;

  /** The implementation of a call that stands for the total of an expression over many rows. */
  public interface Total extends Call.Implementation {
    Expression term();
  }

  static Exponents of(Expression number) {
    DataType type = number.type();
    Exponents declared = new Exponents(-type.scale(), Numbers.integerDigits(type));
    if (number instanceof Constant constant && constant.value() != null) {
      BigDecimal value = Numbers.toDecimal(constant.value());
      int upper = value.precision() - value.scale();
      return value.signum() == 0 ? declared : new Exponents(upper - 1, upper);
    }
    if (!(number instanceof Call call)
        || !call.arguments().stream().allMatch(argument -> Numbers.isExact(argument.type()))) {
      return declared;
    }
    Exponents derived = derive(call, declared);
    return new Exponents(
        Math.max(declared.lower, derived.lower), Math.min(declared.upper, derived.upper));
  }

  /** Tells whether an upper bound rests on a total, which is seldom anywhere near it. */
  static boolean hasTotal(Expression number) {
    return number instanceof Call call
        && (call.implementation() instanceof Total
            || call.arguments().stream().anyMatch(Exponents::hasTotal));
  }

  private static Exponents derive(Call call, Exponents declared) {
    if (call.implementation() instanceof Total total) {
      return new Exponents(declared.lower, of(total.term()).upper + TOTAL_DIGITS);
    }
    List<Expression> arguments = call.arguments();
    return switch (call.name()) {
      case "negate", "abs", "nullif" -> of(call.argument(0));
      case Casts.CAST, Casts.TRY_CAST ->
          of(call.argument(0)).rounded(call.argument(0).type().scale(), call.type());
      case "*" -> {
        Exponents a = of(call.argument(0));
        Exponents b = of(call.argument(1));
        int scale = call.argument(0).type().scale() + call.argument(1).type().scale();
        yield new Exponents(a.lower + b.lower, a.upper + b.upper).rounded(scale, call.type());
      }
      case "+", "-" -> new Exponents(declared.lower, highest(arguments) + 1);
      case "coalesce" -> new Exponents(declared.lower, highest(arguments));
      default -> declared;
    };
  }

  private static int highest(List<Expression> numbers) {
    return numbers.stream()
        .filter(number -> !isZero(number))
        .mapToInt(number -> of(number).upper)
        .max()
        .orElse(0);
  }

  private static boolean isZero(Expression number) {
    return number instanceof Constant constant
        && constant.value() != null
        && Numbers.toDecimal(constant.value()).signum() == 0;
  }

  /** Rounding may carry into one more digit. */
  private Exponents rounded(int scale, DataType to) {
    return scale > to.scale() ? new Exponents(lower, upper + 1) : this;
  }
}
