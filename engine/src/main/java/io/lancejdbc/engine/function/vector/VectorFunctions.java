package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.DOUBLE;
import static io.lancejdbc.engine.type.DataType.INTEGER;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.vector.Distance.Sum;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** Registers the functions of vectors, for which numeric arrays may stand. */
public final class VectorFunctions {
  private VectorFunctions() {}

  public static void register(FunctionRegistry registry) {
    define(
        registry.define(
            "l2_distance", NUMERIC, "array_distance", "list_distance", "euclidean_distance"),
        new Distance(Sum.SQUARED_DIFFERENCES, Math::sqrt));
    define(
        registry.define("euclidean_squared_distance", NUMERIC, "l2_squared_distance"),
        new Distance(Sum.SQUARED_DIFFERENCES, sum -> sum));
    define(
        registry.define("l1_distance", NUMERIC, "taxicab_distance"),
        new Distance(Sum.ABSOLUTE_DIFFERENCES, sum -> sum));
    define(
        registry.define(
            "cosine_distance", NUMERIC, "array_cosine_distance", "list_cosine_distance"),
        new Distance(Sum.COSINE, cosine -> 1 - cosine));
    define(
        registry.define(
            "cosine_similarity", NUMERIC, "array_cosine_similarity", "list_cosine_similarity"),
        new Distance(Sum.COSINE, cosine -> cosine));
    define(registry.define("dot_distance", NUMERIC), new Distance(Sum.PRODUCTS, dot -> 1 - dot));
    define(
        registry.define(
            "inner_product",
            NUMERIC,
            "dot_product",
            "array_inner_product",
            "list_inner_product",
            "array_dot_product",
            "list_dot_product"),
        new Distance(Sum.PRODUCTS, dot -> dot));
    define(
        registry.define("negative_inner_product", NUMERIC),
        new Distance(Sum.PRODUCTS, dot -> -dot));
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

  private static void define(FunctionDefinition definition, Distance distance) {
    definition
        .resolver("vector, vector", call -> call.call(DOUBLE, VectorOperands.pair(call), distance))
        .expects(VectorOperands::expected);
  }

  private static void defineMeasure(
      FunctionDefinition definition, DataType result, Call.Implementation measure) {
    definition
        .resolver("vector", call -> call.call(result, List.of(VectorOperands.only(call)), measure))
        .expects(DataType.array(DOUBLE));
  }
}
