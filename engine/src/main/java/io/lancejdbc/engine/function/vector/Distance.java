package io.lancejdbc.engine.function.vector;

import com.google.common.primitives.Booleans;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.VectorSink;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A symmetric function of two vectors: a sum over their elements, and what is made of that. */
record Distance(Sum sum, DoubleUnaryOperator finish) implements Call.Implementation {
  enum Sum {
    SQUARED_DIFFERENCES,
    ABSOLUTE_DIFFERENCES,
    PRODUCTS,
    COSINE
  }

  double between(VectorValue left, VectorValue right) {
    return finish.applyAsDouble(
        switch (sum) {
          case SQUARED_DIFFERENCES -> VectorMath.squaredDistance(left, right);
          case ABSOLUTE_DIFFERENCES -> VectorMath.l1Distance(left, right);
          case PRODUCTS -> VectorMath.dot(left, right);
          case COSINE -> VectorMath.cosine(left, right);
        });
  }

  @Override
  public Evaluator compile(Call call, ExecutionContext context) {
    for (int side = 0; side < 2; side++) {
      DataType other = call.argument(1 - side).type();
      if (other.kind() == TypeKind.VECTOR
          && VectorOperands.isSingle(other)
          && constant(call, side) instanceof VectorValue.Floats query
          && query.size() == other.precision()) {
        return from(query, Evaluators.compileBound(call.argument(1 - side), context));
      }
    }
    VectorValue[] constants = {constant(call, 0), constant(call, 1)};
    boolean[] single = {
      VectorOperands.isSingle(call.argument(0).type()),
      VectorOperands.isSingle(call.argument(1).type())
    };
    return Kernels.rowWise(
        call,
        context,
        values -> {
          List<?> left = constants[0] != null ? constants[0] : (List<?>) values[0];
          List<?> right = constants[1] != null ? constants[1] : (List<?>) values[1];
          if (left.size() != right.size()) {
            throw SqlState.INVALID_ARGUMENT.error(
                VectorOperands.mismatch(call.name(), left.size(), right.size()));
          }
          VectorValue a = VectorOperands.read(left, single[0]);
          VectorValue b = VectorOperands.read(right, single[1]);
          return a == null || b == null ? null : between(a, b);
        });
  }

  private static @Nullable VectorValue constant(Call call, int side) {
    return Kernels.constant(call, side) instanceof List<?> list
        ? VectorOperands.read(list, VectorOperands.isSingle(call.argument(side).type()))
        : null;
  }

  /** Compares a column with one vector. Stored vectors are not even boxed. */
  private Evaluator from(VectorValue.Floats constant, Evaluator vectors) {
    FloatQuery query = new FloatQuery(constant);
    ToDoubleFunction<float[]> total =
        switch (sum) {
          case SQUARED_DIFFERENCES -> query::squaredDistance;
          case ABSOLUTE_DIFFERENCES ->
              vector -> VectorMath.l1Distance(VectorValue.of(vector), constant);
          case PRODUCTS -> query::dot;
          case COSINE -> query::cosine;
        };
    return batch -> {
      double[] distances = new double[batch.size()];
      boolean[] nulls = new boolean[batch.size()];
      Arrays.fill(nulls, true);
      VectorSink sink =
          (row, vector) -> {
            distances[row] = finish.applyAsDouble(total.applyAsDouble(vector));
            nulls[row] = false;
          };
      Column column = vectors.evaluate(batch);
      if (!column.lendVectors(null, batch.size(), sink)) {
        Column decoded = column.decode();
        for (int row = 0; row < batch.size(); row++) {
          if (decoded.get(row) instanceof List<?> list) {
            if (VectorOperands.read(list, true) instanceof VectorValue.Floats floats) {
              sink.accept(row, floats.values());
            } else if (list instanceof VectorValue wide) {
              distances[row] = between(wide, constant);
              nulls[row] = false;
            }
          }
        }
      }
      return new DoubleColumn(
          DataType.DOUBLE, batch.size(), distances, Booleans.contains(nulls, true) ? nulls : null);
    };
  }
}
