package io.lancejdbc.engine.function.vector;

import io.lancejdbc.engine.column.VectorValue;
import java.util.Arrays;

/**
 * One vector of floats that many are compared with. It is widened and measured once, and gives the
 * very results of {@link VectorMath}.
 */
final class FloatQuery {
  private final double[] query;
  private final double squares;

  FloatQuery(VectorValue.Floats vector) {
    query = new double[vector.size()];
    Arrays.setAll(query, vector::getDouble);
    squares = VectorMath.dot(vector, vector);
  }

  double dot(float[] vector) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = 0;
    for (; i < vector.length - 3; i += 4) {
      sum0 += vector[i] * query[i];
      sum1 += vector[i + 1] * query[i + 1];
      sum2 += vector[i + 2] * query[i + 2];
      sum3 += vector[i + 3] * query[i + 3];
    }
    for (; i < vector.length; i++) {
      sum0 += vector[i] * query[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  double squaredDistance(float[] vector) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = 0;
    for (; i < vector.length - 3; i += 4) {
      sum0 += VectorMath.squaredDifference(vector[i], query[i]);
      sum1 += VectorMath.squaredDifference(vector[i + 1], query[i + 1]);
      sum2 += VectorMath.squaredDifference(vector[i + 2], query[i + 2]);
      sum3 += VectorMath.squaredDifference(vector[i + 3], query[i + 3]);
    }
    for (; i < vector.length; i++) {
      sum0 += VectorMath.squaredDifference(vector[i], query[i]);
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  /** Takes the product and the length in one pass, since widening an element costs the most. */
  double cosine(float[] vector) {
    double dot0 = 0;
    double dot1 = 0;
    double dot2 = 0;
    double dot3 = 0;
    double own0 = 0;
    double own1 = 0;
    double own2 = 0;
    double own3 = 0;
    int i = 0;
    for (; i < vector.length - 3; i += 4) {
      double a = vector[i];
      double b = vector[i + 1];
      double c = vector[i + 2];
      double d = vector[i + 3];
      dot0 += a * query[i];
      dot1 += b * query[i + 1];
      dot2 += c * query[i + 2];
      dot3 += d * query[i + 3];
      own0 += a * a;
      own1 += b * b;
      own2 += c * c;
      own3 += d * d;
    }
    for (; i < vector.length; i++) {
      double a = vector[i];
      dot0 += a * query[i];
      own0 += a * a;
    }
    return VectorMath.cosine((dot0 + dot1) + (dot2 + dot3), (own0 + own1) + (own2 + own3), squares);
  }
}
