package io.lancejdbc.format.arrow;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Turns the binary form in which Lance stores JSON into text. */
public final class Jsonb {
  static final int KIND_SHIFT = 28;
  private static final int COUNT_MASK = 0x1FFFFFFF;
  static final int LENGTH_MASK = 0x0FFFFFFF;
  static final int ARRAY = 0x80000000;
  static final int OBJECT = 0x40000000;
  static final int SCALAR = 0x20000000;

  private final ByteBuffer bytes;
  private final StringBuilder text = new StringBuilder();

  private Jsonb(byte[] stored) {
    bytes = ByteBuffer.wrap(stored);
  }

  /** Returns the text of each document of a column. */
  public static HeapColumn texts(BytesColumn stored) {
    ColumnBuilder texts = ColumnBuilder.of(DataType.JSON, stored.size());
    for (int row = 0; row < stored.size(); row++) {
      // A dictionary has an empty entry for the NULLs of its page.
      boolean empty = stored.lengths()[row] == 0;
      texts.appendValue(stored.isNull(row) ? null : empty ? "null" : text(stored.getBytes(row)));
    }
    return texts.build();
  }

  static String text(byte[] stored) {
    Jsonb value = new Jsonb(stored);
    try {
      value.container(0);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw SqlState.DAMAGED_DATA.error("A stored JSON value is malformed", e);
    }
    return value.text.toString();
  }

  /** A container is a header, an entry for each key and then each value, and their bytes. */
  private void container(int start) {
    int header = bytes.getInt(start);
    int entries = start + Integer.BYTES;
    if ((header & ~COUNT_MASK) == SCALAR) {
      value(bytes.getInt(entries), entries + Integer.BYTES);
      return;
    }
    int count = header & COUNT_MASK;
    boolean object = (header & ~COUNT_MASK) == OBJECT;
    int keys = object ? count : 0;
    int key = entries + (keys + count) * Integer.BYTES;
    int data = key;
    for (int i = 0; i < keys; i++) {
      data += bytes.getInt(entries + i * Integer.BYTES) & LENGTH_MASK;
    }
    text.append(object ? '{' : '[');
    for (int i = 0; i < count; i++) {
      text.append(i == 0 ? "" : ",");
      if (object) {
        key = value(bytes.getInt(entries + i * Integer.BYTES), key);
        text.append(':');
      }
      data = value(bytes.getInt(entries + (keys + i) * Integer.BYTES), data);
    }
    text.append(object ? '}' : ']');
  }

  /** Renders one value and returns where its bytes end. */
  private int value(int entry, int start) {
    int length = entry & LENGTH_MASK;
    switch (entry >> KIND_SHIFT & 7) {
      case 0 -> text.append("null");
      case 1 ->
          StoredJson.quote(new String(bytes.array(), start, length, StandardCharsets.UTF_8), text);
      case 2 -> text.append(number(start, length - 1));
      case 3 -> text.append(false);
      case 4 -> text.append(true);
      case 5 -> container(start);
      default -> throw new IllegalArgumentException("Unknown kind of value");
    }
    return start + length;
  }

  private Object number(int tag, int length) {
    return switch (bytes.get(tag) >> 4) {
      case 0 -> 0;
      // NaN and the infinities, which JSON lacks.
      case 1, 2, 3 -> "null";
      case 4 -> new BigInteger(bytes.array(), tag + 1, length);
      case 5 -> new BigInteger(1, bytes.array(), tag + 1, length);
      case 6 -> StoredJson.number(bytes.getDouble(tag + 1));
      case 7 ->
          new BigDecimal(
                  new BigInteger(bytes.array(), tag + 1, length - 1),
                  bytes.get(tag + length) & 0xFF)
              .toPlainString();
      default -> throw new IllegalArgumentException("Unknown kind of number");
    };
  }
}
