package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import java.util.Arrays;

/** Builds a {@link DoubleColumn}. */
public final class DoubleColumnBuilder extends ColumnBuilder {
  private double[] values;

  public DoubleColumnBuilder(DataType type, int capacity) {
    super(type, capacity);
    values = new double[capacity];
  }

  public void appendDouble(double value) {
    reserve(1);
    values[size++] = value;
  }

  @Override
  void setBoxed(int position, Object value) {
    values[position] = (Double) value;
  }

  @Override
  void copy(HeapColumn source, int row, int position) {
    values[position] = source.getDouble(row);
  }

  @Override
  boolean copyAll(HeapColumn source) {
    System.arraycopy(source.doubles().values(), 0, values, size, source.size());
    return true;
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }

  @Override
  public DoubleColumn build() {
    return new DoubleColumn(type, size, values, nulls);
  }
}
