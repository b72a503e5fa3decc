package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.DOUBLE;
import static io.lancejdbc.engine.type.DataType.INTEGER;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** Registers the distances and measures of vectors, for which numeric arrays may stand. */
public final class VectorFunctions {
  private VectorFunctions() {}

  public static void register(FunctionRegistry registry) {
    define(
        registry.define(
            "l2_distance", NUMERIC, "array_distance", "list_distance", "euclidean_distance"),
        VectorMath::l2Distance);
    define(registry.define("l1_distance", NUMERIC), VectorMath::l1Distance);
    define(
        registry.define(
            "cosine_distance", NUMERIC, "array_cosine_distance", "list_cosine_distance"),
        (left, right) -> 1 - VectorMath.cosine(left, right));
    define(
        registry.define(
            "cosine_similarity", NUMERIC, "array_cosine_similarity", "list_cosine_similarity"),
        VectorMath::cosine);
    define(
        registry.define("dot_distance", NUMERIC), (left, right) -> 1 - VectorMath.dot(left, right));
    define(
        registry.define(
            "inner_product",
            NUMERIC,
            "dot_product",
            "array_inner_product",
            "list_inner_product",
            "array_dot_product",
            "list_dot_product"),
        VectorMath::dot);
    defineMeasure(registry.define("vector_dims", NUMERIC), INTEGER, list -> (long) list.size());
    defineMeasure(
        registry.define("vector_norm", NUMERIC, "l2_norm"), DOUBLE, VectorFunctions::norm);
  }

  private static void define(
      FunctionDefinition definition, ToDoubleBiFunction<VectorValue, VectorValue> function) {
    definition
        .resolver(
            "vector, vector",
            invocation -> {
              invocation.requireCount(2, 2);
              boolean single =
                  isFloatVector(invocation.type(0)) || isFloatVector(invocation.type(1));
              return invocation.call(
                  DOUBLE,
                  List.of(argument(invocation, 0, single), argument(invocation, 1, single)),
                  (call, context) -> compile(call, context, function));
            })
        .expects(
            (types, position) ->
                types.stream()
                    .filter(type -> type != null && type.kind() == TypeKind.VECTOR)
                    .findFirst()
                    .orElse(DataType.array(DOUBLE)));
  }

  private static void defineMeasure(
      FunctionDefinition definition, DataType result, Function<List<?>, @Nullable Object> measure) {
    definition
        .resolver(
            "vector",
            invocation -> {
              invocation.requireCount(1, 1);
              return invocation.call(
                  result,
                  List.of(argument(invocation, 0, false)),
                  rowWise(values -> measure.apply((List<?>) values[0])));
            })
        .expects(DataType.array(DOUBLE));
  }

  private static boolean isFloatVector(DataType type) {
    return type.isList() && type.element().kind() == TypeKind.REAL;
  }

  /**
   * Returns a list of floating-point numbers. If the other operand has single precision, an array
   * is rounded to it too, so that a stored vector is at distance 0 from its printed form.
   */
  private static Expression argument(Invocation invocation, int index, boolean single) {
    Expression argument = invocation.argument(index);
    DataType type = argument.type();
    if (type.kind() == TypeKind.VECTOR || isFloatVector(type)) {
      return argument;
    }
    DataType element = type.isList() ? type.element() : type;
    invocation.require(
        Coercion.isUntypedText(argument)
            || element.kind() == TypeKind.NULL
            || (type.isList() && element.isNumeric()));
    return Casts.cast(argument, DataType.array(single ? DataType.REAL : DOUBLE));
  }

  private static Evaluator compile(
      Call call, ExecutionContext context, ToDoubleBiFunction<VectorValue, VectorValue> function) {
    Function<List<?>, @Nullable VectorValue> readLeft = reader(call, 0);
    Function<List<?>, @Nullable VectorValue> readRight = reader(call, 1);
    return rowWise(
        call,
        context,
        values -> {
          List<?> leftList = (List<?>) values[0];
          List<?> rightList = (List<?>) values[1];
          if (leftList.size() != rightList.size()) {
            throw SqlState.INVALID_ARGUMENT.error(
                call.name()
                    + " needs vectors of one dimension, not of "
                    + leftList.size()
                    + " and "
                    + rightList.size());
          }
          VectorValue left = readLeft.apply(leftList);
          VectorValue right = readRight.apply(rightList);
          return left == null || right == null ? null : function.applyAsDouble(left, right);
        });
  }

  private static Function<List<?>, @Nullable VectorValue> reader(Call call, int index) {
    boolean single = isFloatVector(call.argument(index).type());
    if (Kernels.constant(call, index) instanceof List<?> constant) {
      VectorValue vector = vector(constant, single);
      return list -> vector;
    }
    return list -> vector(list, single);
  }

  /** Returns the numbers in one primitive array, or null if one of them is NULL. */
  private static @Nullable VectorValue vector(List<?> list, boolean single) {
    if (list instanceof VectorValue vector) {
      return vector;
    }
    if (list.stream().anyMatch(Objects::isNull)) {
      return null;
    }
    if (!single) {
      return VectorValue.of(list.stream().mapToDouble(Double.class::cast).toArray());
    }
    float[] floats = new float[list.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = ((Double) list.get(i)).floatValue();
    }
    return VectorValue.of(floats);
  }

  private static @Nullable Object norm(List<?> list) {
    VectorValue vector = vector(list, false);
    return vector == null ? null : Math.sqrt(VectorMath.dot(vector, vector));
  }
}
