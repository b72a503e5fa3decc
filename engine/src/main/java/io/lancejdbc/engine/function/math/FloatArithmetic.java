package io.lancejdbc.engine.function.math;

import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;

/** Arithmetic on REAL and DOUBLE, in which overflow and a zero divisor are errors. */
final class FloatArithmetic {
  private FloatArithmetic() {}

  static Evaluator compile(Call call, ExecutionContext context) {
    char operator = call.name().charAt(0);
    DataType type = call.type();
    return Kernels.columnWise(
        call,
        context,
        (operands, size) -> {
          double[] left = operands.get(0).doubles().values();
          double[] right = operands.get(1).doubles().values();
          double[] result = compute(operator, left, right, size);
          if (type.kind() == TypeKind.REAL) {
            for (int row = 0; row < size; row++) {
              result[row] = (float) result[row];
            }
          }
          boolean[] nulls = Kernels.anyNull(operands, size);
          for (int row = 0; row < size; row++) {
            if (!Double.isFinite(result[row]) && (nulls == null || !nulls[row])) {
              check(operator, left[row], right[row], type);
            }
          }
          return new DoubleColumn(type, size, result, nulls);
        });
  }

  private static double[] compute(char operator, double[] left, double[] right, int size) {
    double[] result = new double[size];
    switch (operator) {
      case '+' -> {
        for (int row = 0; row < size; row++) {
          result[row] = left[row] + right[row];
        }
      }
      case '-' -> {
        for (int row = 0; row < size; row++) {
          result[row] = left[row] - right[row];
        }
      }
      case '*' -> {
        for (int row = 0; row < size; row++) {
          result[row] = left[row] * right[row];
        }
      }
      case '/' -> {
        for (int row = 0; row < size; row++) {
          result[row] = left[row] / right[row];
        }
      }
      default -> {
        for (int row = 0; row < size; row++) {
          result[row] = left[row] % right[row];
        }
      }
    }
    return result;
  }

  /** Allows a result that is not finite only if an operand was not. */
  private static void check(char operator, double left, double right, DataType type) {
    if (right == 0 && !Double.isNaN(left) && (operator == '/' || operator == '%')) {
      throw Numbers.divisionByZero();
    }
    if (Double.isFinite(left) && Double.isFinite(right)) {
      throw Numbers.outOfRange(left + " " + operator + " " + right, type);
    }
  }
}
