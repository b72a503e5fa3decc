package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.type.DataType.DOUBLE;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Types the arguments of vector functions, for which numeric arrays and text may stand. */
public final class VectorOperands {
  private VectorOperands() {}

  /** Tells whether a type is a vector, or the array that a vector without a dimension is. */
  public static boolean isVector(DataType type) {
    return type.isList() && type.element().isFloating();
  }

  /** Returns the numbers in one primitive array, or null if one of them is NULL. */
  public static @Nullable VectorValue read(List<?> list, boolean single) {
    if (list instanceof VectorValue vector) {
      return vector;
    }
    double[] numbers = new double[list.size()];
    for (int i = 0; i < numbers.length; i++) {
      if (!(list.get(i) instanceof Double number)) {
        return null;
      }
      numbers[i] = number;
    }
    return rounded(numbers, single ? Float.SIZE : Double.SIZE);
  }

  /** Returns a vector whose elements have some bits. It may keep the array. */
  public static VectorValue rounded(double[] numbers, int bits) {
    if (bits == Double.SIZE) {
      return VectorValue.of(numbers);
    }
    float[] singles = new float[numbers.length];
    for (int i = 0; i < singles.length; i++) {
      singles[i] = (float) Numbers.narrow(numbers[i], bits);
    }
    return VectorValue.of(singles);
  }

  /** Returns the bits of one element. */
  public static int bits(DataType type) {
    return type.kind() == TypeKind.VECTOR
        ? type.scale()
        : isSingle(type) ? Float.SIZE : Double.SIZE;
  }

  /** Raises pgvector's error unless two vectors have one dimension. */
  public static void requireDimension(String function, int left, int right) {
    if (left != right) {
      throw SqlState.BAD_VALUE.error(mismatch(function, left, right));
    }
  }

  static String mismatch(String function, int left, int right) {
    return function + " needs vectors of one dimension, not of " + left + " and " + right;
  }

  static boolean isSingle(DataType type) {
    return type.isList() && type.element().kind() == TypeKind.REAL;
  }

  /** Types a parameter marker as the vector beside it. */
  static DataType expected(List<@Nullable DataType> types, int position) {
    return types.stream()
        .filter(type -> type != null && type.kind() == TypeKind.VECTOR)
        .findFirst()
        .orElse(DataType.array(DOUBLE));
  }

  /**
   * Returns both arguments. If one has single precision, an array is rounded to it too, so that a
   * stored vector is at distance 0 from its printed form.
   */
  static List<Expression> pair(Invocation invocation) {
    invocation.requireCount(2, 2);
    boolean single = isSingle(invocation.type(0)) || isSingle(invocation.type(1));
    return List.of(argument(invocation, 0, single), argument(invocation, 1, single));
  }

  /** Returns the only argument. */
  static Expression only(Invocation invocation) {
    invocation.requireCount(1, 1);
    return argument(invocation, 0, false);
  }

  /** Returns an argument as a list of floating-point numbers. */
  static Expression argument(Invocation invocation, int index, boolean single) {
    Expression argument = invocation.argument(index);
    DataType type = argument.type();
    if (type.kind() == TypeKind.VECTOR || isSingle(type)) {
      return argument;
    }
    DataType element = type.isList() ? type.element() : type;
    invocation.require(
        Coercion.isUntypedText(argument)
            || element.kind() == TypeKind.NULL
            || (type.isList() && element.isNumeric()));
    return Casts.cast(argument, DataType.array(single ? DataType.REAL : DOUBLE));
  }

  /** Implements a function of the vector in its first argument. A NULL element gives NULL. */
  static Call.Implementation ofVector(BiFunction<VectorValue, Object[], Object> function) {
    return rowWise(
        values -> {
          VectorValue vector = read((List<?>) values[0], false);
          return vector == null ? null : function.apply(vector, values);
        });
  }
}
