package io.lancejdbc.scan.random;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.StructVector;

/**
 * Compares what was read with what was written. Lists, structs, maps and their entries are all
 * lists here.
 */
final class Values {
  private static final int MAX_SHOWN = 80;

  private Values() {}

  /** Says where a value of JDBC or of {@link #get} first differs, or returns null. */
  static String difference(Object expected, Object read) throws SQLException {
    Object found = plain(read);
    if (expected instanceof List<?> parts && found instanceof List<?> others) {
      if (parts.size() != others.size()) {
        return " has " + others.size() + " parts, not " + parts.size();
      }
      for (int i = 0; i < parts.size(); i++) {
        String difference = difference(parts.get(i), others.get(i));
        if (difference != null) {
          return "[" + i + "]" + difference;
        }
      }
      return null;
    }
    return same(expected, found) ? null : " is " + show(found) + ", not " + show(expected);
  }

  static Object get(FieldVector vector, int index) {
    if (vector.isNull(index)) {
      return null;
    }
    List<FieldVector> children = vector.getChildrenFromFields();
    if (vector instanceof StructVector) {
      return RandomColumn.list(children.size(), i -> get(children.get(i), index));
    }
    if (vector instanceof BaseListVector list) {
      return range(
          children.get(0), list.getElementStartIndex(index), list.getElementEndIndex(index));
    }
    if (vector instanceof LargeListVector list) {
      return range(
          children.get(0), list.getElementStartIndex(index), list.getElementEndIndex(index));
    }
    if (vector instanceof BitVector bits) {
      return bits.getObject(index);
    }
    if (vector instanceof VariableWidthFieldVector strings) {
      return Leaves.value(vector.getField(), strings.get(index));
    }
    byte[] bytes = new byte[Leaves.width(vector.getField().getType())];
    vector.getDataBuffer().getBytes((long) index * bytes.length, bytes);
    return Leaves.value(vector.getField(), bytes);
  }

  private static List<Object> range(FieldVector items, long start, long end) {
    return RandomColumn.list((int) (end - start), i -> get(items, (int) start + i));
  }

  /** Returns a value of JDBC in the form of the input, though not yet its parts. */
  static Object plain(Object value) throws SQLException {
    if (value instanceof Array array) {
      return Arrays.asList((Object[]) array.getArray());
    }
    if (value instanceof Struct struct) {
      return Arrays.asList(struct.getAttributes());
    }
    if (value instanceof Map<?, ?> map) {
      List<Object> entries = new ArrayList<>();
      map.forEach((key, each) -> entries.add(Arrays.asList(key, each)));
      return entries;
    }
    if (value instanceof Blob blob) {
      return ByteBuffer.wrap(blob.getBytes(1, (int) blob.length()));
    }
    if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    if (value instanceof Float number) {
      return number.doubleValue();
    }
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte) {
      return BigDecimal.valueOf(((Number) value).longValue());
    }
    return value instanceof OffsetDateTime zoned ? zoned.toInstant() : value;
  }

  /** The classes of java.sql hold less than was stored, so the input is converted to them. */
  private static boolean same(Object expected, Object found) {
    if (expected instanceof LocalDateTime time && found instanceof Timestamp) {
      return Timestamp.valueOf(time).equals(found);
    }
    if (expected instanceof LocalDate date && found instanceof Date) {
      return Date.valueOf(date).equals(found);
    }
    if (expected instanceof LocalTime time && found instanceof Time other) {
      return Time.valueOf(time).getTime() + time.getNano() / 1_000_000 == other.getTime();
    }
    return expected == null ? found == null : expected.equals(found);
  }

  private static String show(Object value) {
    String text =
        value instanceof ByteBuffer bytes
            ? "x'" + HexFormat.of().formatHex(bytes.array()) + "'"
            : String.valueOf(value).replaceAll("\\p{Cc}", "?");
    return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "…" : text;
  }
}
