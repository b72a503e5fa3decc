package io.lancejdbc.files.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one row, as ranges of UTF-8 bytes. A reader fills the same row again and again. */
public final class TextRow {
  private static final int NULL = -1;
  private static final int USUAL_WIDTH = 16;

  private byte[] data = new byte[0];
  private int[] starts = new int[USUAL_WIDTH];
  private int[] lengths = new int[USUAL_WIDTH];
  private int size;

  /** Empties the row for cells that lie in the given bytes. */
  public void reset(byte[] bytes) {
    data = bytes;
    size = 0;
  }

  public void add(int start, int length) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      lengths = Arrays.copyOf(lengths, 2 * size);
    }
    starts[size] = start;
    lengths[size++] = length;
  }

  public void addNull() {
    add(0, NULL);
  }

  /** Replaces the cells. */
  public TextRow fill(@Nullable String[] cells) {
    size = 0;
    int used = 0;
    for (String cell : cells) {
      if (cell == null) {
        addNull();
        continue;
      }
      byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
      if (bytes.length > data.length - used) {
        data = Arrays.copyOf(data, Math.max(2 * data.length, Math.addExact(used, bytes.length)));
      }
      System.arraycopy(bytes, 0, data, used, bytes.length);
      add(used, bytes.length);
      used += bytes.length;
    }
    return this;
  }

  public void shorten(int cell, int length) {
    lengths[cell] = length;
  }

  public int size() {
    return size;
  }

  public byte[] data() {
    return data;
  }

  /** A cell beyond the end of the row is NULL too. */
  public boolean isNull(int cell) {
    return cell >= size || lengths[cell] == NULL;
  }

  /** Tells whether a cell is neither NULL nor empty. */
  public boolean isFilled(int cell) {
    return cell < size && lengths[cell] > 0;
  }

  public int start(int cell) {
    return starts[cell];
  }

  public int length(int cell) {
    return lengths[cell];
  }

  public @Nullable String text(int cell) {
    return isNull(cell)
        ? null
        : new String(data, starts[cell], lengths[cell], StandardCharsets.UTF_8);
  }

  public @Nullable String[] texts() {
    @Nullable String[] texts = new String[size];
    for (int cell = 0; cell < size; cell++) {
      texts[cell] = text(cell);
    }
    return texts;
  }
}
