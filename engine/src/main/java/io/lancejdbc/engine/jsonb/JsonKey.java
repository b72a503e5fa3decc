package io.lancejdbc.engine.jsonb;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.lancejdbc.engine.error.SqlState;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Turns a document into a sort key: bytes that compare, unsigned, as jsonb values do. Each value
 * starts with its kind, and no value's bytes are a prefix of another's.
 */
public final class JsonKey {
  /** PostgreSQL sorts an empty array below null, unless it is inside another value. */
  private static final byte EMPTY_ROOT_ARRAY = 0;

  private static final byte NULL = 1;
  private static final byte STRING = 2;
  private static final byte NEGATIVE = 3;
  private static final byte ZERO = 4;
  private static final byte POSITIVE = 5;
  private static final byte FALSE = 6;
  private static final byte TRUE = 7;
  private static final byte ARRAY = 8;
  private static final byte OBJECT = 9;
  private static final byte NOT_JSON = 10;

  /** A count from this one on follows as four more bytes. */
  private static final int LONG_COUNT = 0xFF;

  private static final int MAX_SHORT_EXPONENT = 100;

  /** The ranges of a member's bytes: its name, and then its value. */
  private record Member(int start, int nameEnd, int end) {}

  private byte[] bytes;
  private int size;

  private JsonKey(int capacity) {
    bytes = new byte[capacity];
  }

  /** Returns the key of a document. A text that is not JSON sorts above every document. */
  public static byte[] of(String text) {
    JsonKey key = new JsonKey(text.length() + Long.BYTES);
    if (!key.addDocument(text)) {
      key.size = 0;
      key.add(NOT_JSON);
      key.addAll(text.getBytes(StandardCharsets.UTF_8));
    } else if (key.bytes[0] == ARRAY && key.bytes[1] == 0) {
      key.bytes[0] = EMPTY_ROOT_ARRAY;
    }
    return Arrays.copyOf(key.bytes, key.size);
  }

  private boolean addDocument(String text) {
    try (JsonParser parser = JsonTokens.of(text)) {
      if (parser.nextToken() == null) {
        return false;
      }
      addValue(parser);
      return parser.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  private void addValue(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> addObject(parser);
      case START_ARRAY -> addArray(parser);
      case VALUE_STRING -> {
        add(STRING);
        addString(parser);
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> addNumber(parser);
      case VALUE_TRUE -> add(TRUE);
      case VALUE_FALSE -> add(FALSE);
      default -> add(NULL);
    }
  }

  private void addArray(JsonParser parser) throws IOException {
    add(ARRAY);
    add(0);
    int start = size;
    int count = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      addValue(parser);
    }
    setCount(start, count);
  }

  private void addObject(JsonParser parser) throws IOException {
    add(OBJECT);
    add(0);
    int start = size;
    List<Member> members = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      int memberStart = size;
      addString(parser);
      int nameEnd = size;
      parser.nextToken();
      addValue(parser);
      members.add(new Member(memberStart, nameEnd, size));
    }
    // The sort is stable, so the last of equal names stays the last.
    members.sort(this::compareNames);
    byte[] sorted = new byte[size - start];
    int length = 0;
    int count = 0;
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      if (i + 1 == members.size() || compareNames(member, members.get(i + 1)) != 0) {
        System.arraycopy(bytes, member.start, sorted, length, member.end - member.start);
        length += member.end - member.start;
        count++;
      }
    }
    System.arraycopy(sorted, 0, bytes, start, length);
    size = start + length;
    setCount(start, count);
  }

  /** PostgreSQL stores shorter names first. */
  private int compareNames(Member left, Member right) {
    int order = Integer.compare(left.nameEnd - left.start, right.nameEnd - right.start);
    return order != 0
        ? order
        : Arrays.compareUnsigned(
            bytes, left.start, left.nameEnd, bytes, right.start, right.nameEnd);
  }

  /** Fills the byte that was left free before a container's contents. */
  private void setCount(int contents, int count) {
    bytes[contents - 1] = (byte) Math.min(count, LONG_COUNT);
    if (count >= LONG_COUNT) {
      byte[] moved = Arrays.copyOfRange(bytes, contents, size);
      size = contents;
      addAll(Ints.toByteArray(count));
      addAll(moved);
    }
  }

  /** Adds UTF-8 with each byte raised by one, which frees 0 to end it. Lone surrogates are kept. */
  private void addString(JsonParser parser) throws IOException {
    char[] text = parser.getTextCharacters();
    int end = parser.getTextOffset() + parser.getTextLength();
    for (int i = parser.getTextOffset(); i < end; ) {
      int point = Character.codePointAt(text, i, end);
      i += Character.charCount(point);
      if (point < 0x80) {
        add(point + 1);
        continue;
      }
      int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      add(((0xFF80 >> following) | (point >> (6 * following))) + 1);
      while (following-- > 0) {
        add((0x80 | ((point >> (6 * following)) & 0x3F)) + 1);
      }
    }
    add(0);
  }

  /** Adds the sign, the magnitude and then the significant digits, all inverted if negative. */
  private void addNumber(JsonParser parser) throws IOException {
    char[] text = parser.getTextCharacters();
    int offset = parser.getTextOffset();
    int limit = offset + parser.getTextLength();
    int first = -1;
    int last = -1;
    int point = -1;
    int end = offset;
    for (; end < limit && text[end] <= '9'; end++) {
      if (text[end] == '.') {
        point = end;
      } else if (text[end] > '0') {
        first = first < 0 ? end : first;
        last = end;
      }
    }
    if (first < 0) {
      add(ZERO);
      return;
    }
    point = point < 0 ? end : point;
    boolean negative = text[offset] == '-';
    add(negative ? NEGATIVE : POSITIVE);
    int start = size;
    int shift = first < point ? point - first : point - first + 1;
    long written = end < limit ? exponent(new String(text, end + 1, limit - end - 1)) : 0;
    addExponent(shift + written);
    for (int i = first; i <= last; i++) {
      if (i != point) {
        add(text[i]);
      }
    }
    add(0);
    for (int i = start; negative && i < size; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }

  private static int exponent(String digits) {
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw SqlState.NUMERIC_OVERFLOW.error(
          "The exponent of a JSON number is too large to compare; write the number as a string", e);
    }
  }

  private void addExponent(long exponent) {
    if (Math.abs(exponent) <= MAX_SHORT_EXPONENT) {
      add(0x80 + (int) exponent);
      return;
    }
    add(exponent < 0 ? 0 : 0xFF);
    addAll(Longs.toByteArray(exponent));
  }

  private void addAll(byte[] values) {
    for (byte value : values) {
      add(value);
    }
  }

  private void add(int value) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, size + size / 2);
    }
    bytes[size++] = (byte) value;
  }
}
