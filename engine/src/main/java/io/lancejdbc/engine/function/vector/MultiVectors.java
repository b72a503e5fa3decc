package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.DOUBLE;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares lists of vectors by late interaction: each vector of the query is matched with the
 * nearest one of the row, and those distances are summed.
 */
public final class MultiVectors {
  private MultiVectors() {}

  /** Tells whether a column of a type holds lists of vectors. */
  public static boolean isMultiVector(DataType type) {
    return type.kind() == TypeKind.ARRAY && VectorOperands.isVector(type.element());
  }

  static void register(FunctionRegistry registry) {
    DataType lists = DataType.array(DataType.array(DOUBLE));
    registry
        .define("multivector_distance", NUMERIC)
        .resolver(
            "vectors, query vectors [, metric]",
            call -> {
              call.requireCount(2, 3);
              List<Expression> arguments = sides(call);
              arguments.add(call.count() > 2 ? call.as(2, DataType.VARCHAR) : Constant.of("l2"));
              return call.call(
                  DOUBLE, arguments, (bound, context) -> compile(bound, context, false));
            })
        .expects(lists, lists, DataType.VARCHAR);
    registry
        .define("max_sim", NUMERIC)
        .resolver(
            "vectors, query vectors",
            call -> {
              call.requireCount(2, 2);
              return call.call(
                  DOUBLE, sides(call), (bound, context) -> compile(bound, context, true));
            })
        .expects(lists);
  }

  private static List<Expression> sides(Invocation call) {
    boolean single =
        Stream.of(call.type(0), call.type(1))
            .anyMatch(type -> type.isList() && VectorOperands.isSingle(type.element()));
    DataType lists = DataType.array(DataType.array(single ? DataType.REAL : DOUBLE));
    List<Expression> sides = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      DataType type = call.type(i);
      if (type.isList() && type.element().isNumeric()) {
        sides.add(Functions.call("array", call.as(i, lists.element())));
      } else {
        boolean stored = type.isList() && type.element().kind() == TypeKind.VECTOR;
        sides.add(stored ? call.argument(i) : call.as(i, lists));
      }
    }
    return sides;
  }

  private static Evaluator compile(Call call, ExecutionContext context, boolean similarity) {
    Function<Object, @Nullable List<VectorValue>> left = reader(call, 0);
    Function<Object, @Nullable List<VectorValue>> right = reader(call, 1);
    return rowWise(
        call,
        context,
        values -> {
          ToDoubleBiFunction<VectorValue, VectorValue> metric =
              similarity ? (a, b) -> -VectorMath.dot(a, b) : metric((String) values[2]);
          List<VectorValue> row = left.apply(values[0]);
          List<VectorValue> query = right.apply(values[1]);
          if (row == null || query == null) {
            return null;
          }
          double sum = 0;
          for (VectorValue wanted : query) {
            context.cancellation().check();
            double least = Double.NaN;
            for (VectorValue stored : row) {
              if (stored.size() != wanted.size()) {
                throw SqlState.INVALID_ARGUMENT.error(
                    VectorOperands.mismatch(call.name(), stored.size(), wanted.size()));
              }
              double distance = metric.applyAsDouble(stored, wanted);
              least = distance < least || Double.isNaN(least) ? distance : least;
            }
            sum += similarity ? -least : least;
          }
          return sum;
        });
  }

  /** Returns a distance as Lance defines it, so squared for L2. */
  private static ToDoubleBiFunction<VectorValue, VectorValue> metric(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "l2", "euclidean" -> VectorMath::squaredDistance;
      case "cosine" -> (left, right) -> 1 - VectorMath.cosine(left, right);
      case "dot" -> (left, right) -> 1 - VectorMath.dot(left, right);
      default ->
          throw SqlState.INVALID_ARGUMENT.error(
              "The metric must be 'l2', 'cosine' or 'dot', not " + SqlText.string(name));
    };
  }

  private static Function<Object, @Nullable List<VectorValue>> reader(Call call, int index) {
    boolean single = VectorOperands.isSingle(call.argument(index).type().element());
    if (Kernels.constant(call, index) instanceof List<?> constant) {
      List<VectorValue> vectors = vectors(constant, single);
      return list -> vectors;
    }
    return list -> vectors((List<?>) list, single);
  }

  /** Returns the vectors that hold no NULL, or null if there are none. */
  private static @Nullable List<VectorValue> vectors(List<?> lists, boolean single) {
    List<VectorValue> vectors = new ArrayList<>();
    for (Object each : lists) {
      VectorValue vector = each == null ? null : VectorOperands.read((List<?>) each, single);
      if (vector != null) {
        vectors.add(vector);
      }
    }
    return vectors.isEmpty() ? null : vectors;
  }
}
