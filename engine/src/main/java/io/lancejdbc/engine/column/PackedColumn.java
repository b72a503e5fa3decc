package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Vectors or wide decimals end to end, as Arrow lays them out. They are boxed only if they are
 * decoded.
 */
public final class PackedColumn implements Column {
  private final DataType type;
  private final int size;
  private final boolean @Nullable [] nulls;
  private final byte[] data;
  private final int width;
  private final Boxer boxer;
  private @Nullable ObjectColumn decoded;

  /** Makes the value whose bytes begin at a position. */
  public interface Boxer {
    Object box(byte[] data, int start);
  }

  private PackedColumn(
      DataType type, int size, boolean @Nullable [] nulls, byte[] data, int width, Boxer boxer) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
    this.data = data;
    this.width = width;
    this.boxer = boxer;
  }

  /** Copies values that each begin at a position of their own. */
  public static PackedColumn gather(
      DataType type,
      int size,
      boolean @Nullable [] nulls,
      byte[] source,
      int[] starts,
      int width,
      Boxer boxer) {
    byte[] data = new byte[size * width];
    for (int row = 0, end; row < size; row = end) {
      end = row + 1;
      if (nulls == null || !nulls[row]) {
        while (end < size
            && starts[end] == starts[end - 1] + width
            && (nulls == null || !nulls[end])) {
          end++;
        }
        System.arraycopy(source, starts[row], data, row * width, (end - row) * width);
      }
    }
    return new PackedColumn(type, size, nulls, data, width, boxer);
  }

  public byte[] data() {
    return data;
  }

  /** Returns the bytes of each value. */
  public int width() {
    return width;
  }

  public boolean @Nullable [] nulls() {
    return nulls;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Object get(int row) {
    return decoded != null ? decoded.get(row) : isNull(row) ? null : boxer.box(data, row * width);
  }

  @Override
  public Column load() {
    return this;
  }

  @Override
  public ObjectColumn decode() {
    if (decoded == null) {
      decoded = ObjectColumn.of(this);
    }
    return decoded;
  }

  @Override
  public ObjectColumn take(int[] rows, int count) {
    return count >= size ? decode().take(rows, count) : ObjectColumn.of(this, rows, count);
  }
}
