package io.lancejdbc.format.arrow;

import com.google.common.base.Preconditions;
import com.google.common.primitives.Ints;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns the binary form in which Lance stores JSON into text. */
public final class Jsonb {
  static final int KIND_SHIFT = 28;
  private static final int COUNT_MASK = 0x1FFFFFFF;
  static final int LENGTH_MASK = 0x0FFFFFFF;
  static final int ARRAY = 0x80000000;
  static final int OBJECT = 0x40000000;
  static final int SCALAR = 0x20000000;

  /** Far more than any writer takes, and few enough for the stack. */
  private static final int MAX_DEPTH = 2_000;

  private final byte[] stored;
  private final ByteBuffer bytes;
  private byte[] text;
  private int used;

  private Jsonb(byte[] stored, int expectedBytes) {
    this.stored = stored;
    bytes = ByteBuffer.wrap(stored);
    text = new byte[expectedBytes];
  }

  /** Returns the text of each document of a column. */
  public static BytesColumn texts(BytesColumn documents) {
    int count = documents.size();
    Jsonb out = new Jsonb(documents.data(), Ints.saturatedCast(documents.estimatedBytes()));
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int row = 0; row < count; row++) {
      starts[row] = out.used;
      // A dictionary has an empty entry for the NULLs of its page.
      if (!documents.isNull(row) && documents.lengths()[row] > 0) {
        out.document(documents.starts()[row], documents.lengths()[row]);
      }
      lengths[row] = out.used - starts[row];
    }
    return new BytesColumn(DataType.JSON, count, out.text, starts, lengths, documents.nulls());
  }

  static String text(byte[] stored) {
    Jsonb out = new Jsonb(stored, stored.length);
    out.document(0, stored.length);
    return new String(out.text, 0, out.used, StandardCharsets.UTF_8);
  }

  private void document(int start, int length) {
    try {
      container(start, start + length, 0);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw SqlState.DAMAGED_DATA.error("A stored JSON value is malformed", e);
    }
  }

  /** A container is a header, an entry for each key and then each value, and their bytes. */
  private void container(int start, int end, int depth) {
    int header = bytes.getInt(start);
    int entries = start + Integer.BYTES;
    Preconditions.checkArgument(entries <= end && depth < MAX_DEPTH);
    if ((header & ~COUNT_MASK) == SCALAR) {
      value(bytes.getInt(entries), entries + Integer.BYTES, end, depth);
      return;
    }
    int count = header & COUNT_MASK;
    boolean object = (header & ~COUNT_MASK) == OBJECT;
    int keys = object ? count : 0;
    Preconditions.checkArgument(keys + count <= (end - entries) / Integer.BYTES);
    int key = entries + (keys + count) * Integer.BYTES;
    int data = key;
    for (int i = 0; i < keys; i++) {
      data += bytes.getInt(entries + i * Integer.BYTES) & LENGTH_MASK;
      Preconditions.checkArgument(data <= end);
    }
    append(object ? '{' : '[');
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        append(',');
      }
      if (object) {
        key = value(bytes.getInt(entries + i * Integer.BYTES), key, end, depth);
        append(':');
      }
      data = value(bytes.getInt(entries + (keys + i) * Integer.BYTES), data, end, depth);
    }
    append(object ? '}' : ']');
  }

  /** Renders one value and returns where its bytes end. */
  private int value(int entry, int start, int end, int depth) {
    int length = entry & LENGTH_MASK;
    Preconditions.checkArgument(length <= end - start);
    switch (entry >> KIND_SHIFT & 7) {
      case 0 -> append("null");
      case 1 -> string(start, length);
      case 2 -> append(number(start, length - 1));
      case 3 -> append("false");
      case 4 -> append("true");
      case 5 -> container(start, start + length, depth + 1);
      default -> throw new IllegalArgumentException("Unknown kind of value");
    }
    return start + length;
  }

  private void string(int start, int length) {
    boolean plain = true;
    for (int i = start; i < start + length; i++) {
      plain &= (stored[i] & 0xFF) >= ' ' && stored[i] != '"' && stored[i] != '\\';
    }
    if (plain) {
      append('"');
      append(stored, start, length);
      append('"');
    } else {
      StringBuilder quoted = new StringBuilder();
      StoredJson.quote(new String(stored, start, length, StandardCharsets.UTF_8), quoted);
      byte[] encoded = quoted.toString().getBytes(StandardCharsets.UTF_8);
      append(encoded, 0, encoded.length);
    }
  }

  private String number(int tag, int length) {
    return switch (bytes.get(tag) >> 4) {
      case 0 -> "0";
      // NaN and the infinities, which JSON lacks.
      case 1, 2, 3 -> "null";
      case 4 -> Long.toString(integer(tag + 1, length, stored[tag + 1] >> (Byte.SIZE - 1)));
      case 5 -> Long.toUnsignedString(integer(tag + 1, length, 0));
      case 6 -> StoredJson.number(bytes.getDouble(tag + 1));
      case 7 ->
          new BigDecimal(
                  new BigInteger(stored, tag + 1, length - 1), bytes.get(tag + length) & 0xFF)
              .toPlainString();
      default -> throw new IllegalArgumentException("Unknown kind of number");
    };
  }

  private long integer(int start, int length, long sign) {
    Preconditions.checkArgument(length > 0 && length <= Long.BYTES);
    long value = sign;
    for (int i = start; i < start + length; i++) {
      value = value << Byte.SIZE | (stored[i] & 0xFF);
    }
    return value;
  }

  private void append(char character) {
    reserve(1);
    text[used++] = (byte) character;
  }

  /** Appends ASCII. */
  private void append(String characters) {
    reserve(characters.length());
    for (int i = 0; i < characters.length(); i++) {
      text[used++] = (byte) characters.charAt(i);
    }
  }

  private void append(byte[] source, int start, int length) {
    reserve(length);
    System.arraycopy(source, start, text, used, length);
    used += length;
  }

  private void reserve(int more) {
    if (more > text.length - used) {
      text = Arrays.copyOf(text, Ints.saturatedCast(used + used / 2L + more));
    }
  }
}
