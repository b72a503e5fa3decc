package io.lancejdbc.engine.function.vector;

import io.lancejdbc.engine.column.VectorValue;

/** Sums over two vectors of one dimension, in double precision. */
public final class VectorMath {
  private VectorMath() {}

  static double dot(VectorValue left, VectorValue right) {
    if (left instanceof VectorValue.Floats a && right instanceof VectorValue.Floats b) {
      return dot(a.values(), b.values());
    }
    double sum = 0;
    for (int i = 0; i < left.size(); i++) {
      sum += left.getDouble(i) * right.getDouble(i);
    }
    return sum;
  }

  public static double norm(VectorValue vector) {
    return Math.sqrt(dot(vector, vector));
  }

  static double squaredDistance(VectorValue left, VectorValue right) {
    if (left instanceof VectorValue.Floats a && right instanceof VectorValue.Floats b) {
      return squaredDistance(a.values(), b.values());
    }
    double sum = 0;
    for (int i = 0; i < left.size(); i++) {
      sum += squaredDifference(left.getDouble(i), right.getDouble(i));
    }
    return sum;
  }

  static double l1Distance(VectorValue left, VectorValue right) {
    double sum = 0;
    for (int i = 0; i < left.size(); i++) {
      sum += Math.abs(left.getDouble(i) - right.getDouble(i));
    }
    return sum;
  }

  /** Returns the cosine of the angle, which is NaN if either vector is zero. */
  static double cosine(VectorValue left, VectorValue right) {
    return cosine(dot(left, right), dot(left, left), dot(right, right));
  }

  static double cosine(double dot, double leftSquares, double rightSquares) {
    return Math.max(-1, Math.min(1, dot / Math.sqrt(leftSquares * rightSquares)));
  }

  // These two keep four sums, so that an addition need not wait for the one before it.

  private static double dot(float[] left, float[] right) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = 0;
    for (; i < left.length - 3; i += 4) {
      sum0 += (double) left[i] * right[i];
      sum1 += (double) left[i + 1] * right[i + 1];
      sum2 += (double) left[i + 2] * right[i + 2];
      sum3 += (double) left[i + 3] * right[i + 3];
    }
    for (; i < left.length; i++) {
      sum0 += (double) left[i] * right[i];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  private static double squaredDistance(float[] left, float[] right) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int i = 0;
    for (; i < left.length - 3; i += 4) {
      sum0 += squaredDifference(left[i], right[i]);
      sum1 += squaredDifference(left[i + 1], right[i + 1]);
      sum2 += squaredDifference(left[i + 2], right[i + 2]);
      sum3 += squaredDifference(left[i + 3], right[i + 3]);
    }
    for (; i < left.length; i++) {
      sum0 += squaredDifference(left[i], right[i]);
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  static double squaredDifference(double left, double right) {
    return (left - right) * (left - right);
  }
}
