package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Makes months and durations comparable as PostgreSQL does, by giving each month 30 days. */
public final class IntervalOrder {
  private static final long DAYS_PER_MONTH = 30;

  private IntervalOrder() {}

  /** Returns the operands of a comparison, as durations if they mix the two kinds of interval. */
  public static List<Expression> comparable(List<Expression> operands) {
    if (operands.stream().noneMatch(operand -> operand.type().isInterval())) {
      return operands;
    }
    List<List<Expression>> parts = operands.stream().map(IntervalOrder::parts).toList();
    Set<TypeKind> kinds = EnumSet.noneOf(TypeKind.class);
    parts.forEach(each -> each.forEach(part -> kinds.add(part.type().kind())));
    if (!kinds.contains(TypeKind.INTERVAL) || !kinds.contains(TypeKind.INTERVAL_MONTHS)) {
      return parts.stream().map(each -> each.get(0)).toList();
    }
    return parts.stream()
        .map(
            each ->
                each.size() == 1
                    ? duration(each.get(0))
                    : Functions.call("+", duration(each.get(0)), each.get(1)))
        .toList();
  }

  /** Splits an operand that holds both months and a duration into the two. */
  private static List<Expression> parts(Expression operand) {
    if (operand instanceof Call age && age.name().equals("age")) {
      return List.of(Ages.months(age), Ages.rest(age));
    }
    String text = TemporalArguments.intervalText(operand);
    return text == null ? List.of(operand) : List.copyOf(Intervals.parse(text, null, null));
  }

  private static Expression duration(Expression operand) {
    if (operand.type().kind() != TypeKind.INTERVAL_MONTHS) {
      return operand;
    }
    return new Call(
        "$in_days",
        List.of(operand),
        DataType.interval(0),
        TemporalKernels.unary(
            clock -> months -> months * DAYS_PER_MONTH * WallClock.SECONDS_PER_DAY));
  }
}
