package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.HeapColumns;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Subqueries as expressions. Each runs its plan only when a row needs the answer: once for an
 * execution if there are no outer values, and otherwise once for each distinct set of them.
 */
public final class Subqueries {
  private Subqueries() {}

  /** The implementation of a subquery's call, through which EXPLAIN finds its plan. */
  public interface Planned {
    int id();

    PlanNode plan();
  }

  /** Returns the value of a plan's only row, or NULL if it has none. */
  public static Expression scalar(
      int id, PlanNode plan, List<Expression> outerValues, List<Integer> parameterIndexes) {
    DataType type = plan.outputTypes().get(0);
    return new Subquery(
            id, plan, parameterIndexes, context -> new Value(type, onlyValue(plan, context)))
        .call(List.of(), outerValues, type);
  }

  /** Returns whether a plan has a row. */
  public static Expression exists(
      int id, PlanNode plan, List<Expression> outerValues, List<Integer> parameterIndexes) {
    return new Subquery(
            id,
            plan,
            parameterIndexes,
            context -> new Value(DataType.BOOLEAN, hasRow(plan, context)))
        .call(List.of(), outerValues, DataType.BOOLEAN);
  }

  /** Returns the values of a plan's only column as an array, in the plan's order. */
  public static Expression array(
      int id, PlanNode plan, List<Expression> outerValues, List<Integer> parameterIndexes) {
    DataType type = DataType.array(plan.outputTypes().get(0));
    return new Subquery(
            id, plan, parameterIndexes, context -> new Value(type, allValues(plan, context)))
        .call(List.of(), outerValues, type);
  }

  /**
   * Returns {@code operands comparison ANY (plan)}, or the same with ALL. The operands have the
   * types of the plan's columns, and only {@code = ANY} and {@code <> ALL} take several.
   */
  public static Expression quantified(
      int id,
      String comparison,
      boolean all,
      List<Expression> operands,
      PlanNode plan,
      List<Expression> outerValues,
      List<Integer> parameterIndexes) {
    // ALL holds unless the opposite comparison holds for ANY row.
    String forAny = all ? opposite(comparison) : comparison;
    Function<ExecutionContext, SubqueryResult> run =
        forAny.equals("=")
            ? context -> new ValueSet(plan, all, context)
            : context -> new ValueRange(plan, forAny, all, context);
    return new Subquery(id, plan, parameterIndexes, run)
        .call(operands, outerValues, DataType.BOOLEAN);
  }

  private static String opposite(String comparison) {
    return switch (comparison) {
      case "=" -> "<>";
      case "<>" -> "=";
      case "<" -> ">=";
      case "<=" -> ">";
      case ">" -> "<=";
      case ">=" -> "<";
      default -> throw new IllegalArgumentException("Not a comparison: " + comparison);
    };
  }

  private static @Nullable Object onlyValue(PlanNode plan, ExecutionContext context) {
    try (Operator rows = plan.open(context)) {
      Batch batch = rows.next();
      if (batch == null) {
        return null;
      }
      Object value = batch.column(0).get(0);
      if (batch.size() > 1 || rows.next() != null) {
        throw SqlState.TOO_MANY_ROWS.error(
            "A subquery used as a value returned more than one row; aggregate it or add LIMIT 1");
      }
      return value;
    }
  }

  private static boolean hasRow(PlanNode plan, ExecutionContext context) {
    try (Operator rows = plan.open(context)) {
      return rows.next() != null;
    }
  }

  private static List<@Nullable Object> allValues(PlanNode plan, ExecutionContext context) {
    List<@Nullable Object> values = new ArrayList<>();
    try (MemoryBudget.Account account = context.memory().account("An ARRAY subquery")) {
      Streams.drain(
          context,
          plan.open(context),
          batch -> {
            for (int row = 0; row < batch.size(); row++) {
              Object value = batch.column(0).get(row);
              account.grow(BoxedValues.estimatedBytes(value));
              values.add(value);
            }
          });
    }
    return Collections.unmodifiableList(values);
  }

  /** An answer that is the same for every row. */
  private static final class Value implements SubqueryResult {
    private final HeapColumn single;

    Value(DataType type, @Nullable Object value) {
      single = HeapColumn.repeat(type, value, 1);
    }

    @Override
    public HeapColumn apply(Batch operands) {
      return operands.size() == 1 ? single : single.take(new int[operands.size()], operands.size());
    }

    @Override
    public long estimatedBytes() {
      return HeapColumns.retainedBytes(single);
    }
  }
}
