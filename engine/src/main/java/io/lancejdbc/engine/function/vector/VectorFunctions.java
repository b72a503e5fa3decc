package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.DOUBLE;
import static io.lancejdbc.engine.type.DataType.INTEGER;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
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
    define(
        registry.define("euclidean_squared_distance", NUMERIC, "l2_squared_distance"),
        VectorMath::squaredDistance);
    define(registry.define("l1_distance", NUMERIC, "taxicab_distance"), VectorMath::l1Distance);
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
    define(
        registry.define("negative_inner_product", NUMERIC),
        (left, right) -> -VectorMath.dot(left, right));
    defineMeasure(
        registry.define("vector_dims", NUMERIC),
        INTEGER,
        rowWise(values -> (long) ((List<?>) values[0]).size()));
    defineMeasure(
        registry.define("vector_norm", NUMERIC, "l2_norm"),
        DOUBLE,
        VectorOperands.ofVector((vector, values) -> VectorMath.norm(vector)));
    VectorArithmetic.register(registry);
    BitVectors.register(registry);
    MultiVectors.register(registry);
  }

  private static void define(
      FunctionDefinition definition, ToDoubleBiFunction<VectorValue, VectorValue> function) {
    definition
        .resolver(
            "vector, vector",
            invocation ->
                invocation.call(
                    DOUBLE,
                    VectorOperands.pair(invocation),
                    (call, context) -> compile(call, context, function)))
        .expects(VectorOperands::expected);
  }

  private static void defineMeasure(
      FunctionDefinition definition, DataType result, Call.Implementation measure) {
    definition
        .resolver(
            "vector",
            invocation ->
                invocation.call(result, List.of(VectorOperands.only(invocation)), measure))
        .expects(DataType.array(DOUBLE));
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
                VectorOperands.mismatch(call.name(), leftList.size(), rightList.size()));
          }
          VectorValue left = readLeft.apply(leftList);
          VectorValue right = readRight.apply(rightList);
          return left == null || right == null ? null : function.applyAsDouble(left, right);
        });
  }

  private static Function<List<?>, @Nullable VectorValue> reader(Call call, int index) {
    boolean single = VectorOperands.isSingle(call.argument(index).type());
    if (Kernels.constant(call, index) instanceof List<?> constant) {
      VectorValue vector = VectorOperands.read(constant, single);
      return list -> vector;
    }
    return list -> VectorOperands.read(list, single);
  }
}
