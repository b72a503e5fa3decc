package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Some rows of another column, gathered only if an operator computes on them. */
final class SelectedColumn implements Column {
  private final Column source;
  private final int[] rows;
  private final int size;
  private @Nullable HeapColumn decoded;

  SelectedColumn(Column source, int[] rows, int size) {
    this.source = source;
    this.rows = rows;
    this.size = size;
  }

  @Override
  public DataType type() {
    return source.type();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean mayHaveNulls() {
    return source.mayHaveNulls() || !Column.allExist(rows, size);
  }

  @Override
  public boolean isNull(int row) {
    return rows[row] < 0 || source.isNull(rows[row]);
  }

  @Override
  public @Nullable Object get(int row) {
    return rows[row] < 0 ? null : source.get(rows[row]);
  }

  @Override
  public long getLong(int row) {
    return source.getLong(rows[row]);
  }

  @Override
  public double getDouble(int row) {
    return source.getDouble(rows[row]);
  }

  @Override
  public HeapColumn decode() {
    if (decoded == null) {
      decoded = OutOfLine.get(() -> source.take(rows, size).decode());
    }
    return decoded;
  }

  @Override
  public Column load() {
    return decoded != null || type().storage() != TypeKind.Storage.OBJECT
        ? decode()
        : source.take(rows, size).load();
  }

  @Override
  public Column take(int[] taken, int count) {
    if (decoded != null) {
      return decoded.take(taken, count);
    }
    return OutOfLine.get(() -> source.take(compose(taken, count), count));
  }

  @Override
  public boolean lendVectors(int @Nullable [] taken, int count, VectorSink sink) {
    return decoded == null
        && source.lendVectors(taken == null ? rows : compose(taken, count), count, sink);
  }

  private int[] compose(int[] taken, int count) {
    int[] composed = new int[count];
    for (int i = 0; i < count; i++) {
      composed[i] = taken[i] < 0 ? -1 : rows[taken[i]];
    }
    return composed;
  }
}
