package io.lancejdbc.engine.function.string;

import com.google.common.primitives.Bytes;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A LIKE pattern, as the parts between its {@code %} signs. The first and last part are anchored
 * and each other one takes its leftmost match, so nothing is ever tried again.
 */
final class LikePattern {
  static final int NO_ESCAPE = -1;

  /** Stands for {@code _} in a part; UTF-8 has no such byte. */
  private static final byte ANY = (byte) 0xFF;

  private final Part[] parts;
  private final Cancellation cancellation;

  private LikePattern(Part[] parts, Cancellation cancellation) {
    this.cancellation = cancellation;
    this.parts = parts;
  }

  /** Compiles a pattern, whose literal code points pass through {@code fold}. */
  static LikePattern compile(
      String pattern, int escape, IntUnaryOperator fold, Cancellation cancellation) {
    List<Part> parts = new ArrayList<>();
    ByteArrayOutputStream part = new ByteArrayOutputStream();
    boolean escaped = false;
    for (int codePoint : pattern.codePoints().toArray()) {
      if (!escaped && codePoint == escape) {
        escaped = true;
      } else if (!escaped && codePoint == '%') {
        parts.add(new Part(part.toByteArray()));
        part.reset();
      } else if (!escaped && codePoint == '_') {
        part.write(ANY);
      } else {
        part.writeBytes(
            Character.toString(fold.applyAsInt(codePoint)).getBytes(StandardCharsets.UTF_8));
        escaped = false;
      }
    }
    if (escaped) {
      throw SqlState.INVALID_ESCAPE_SEQUENCE.error(
          "A LIKE pattern must not end with its escape character; double it, or add ESCAPE ''");
    }
    parts.add(new Part(part.toByteArray()));
    return new LikePattern(parts.toArray(new Part[0]), cancellation);
  }

  boolean matches(byte[] data, int start, int end) {
    int from = parts[0].matchForward(data, start, end);
    if (from < 0 || parts.length == 1) {
      return from == end;
    }
    int to = parts[parts.length - 1].matchBackward(data, from, end);
    if (to < 0) {
      return false;
    }
    for (int i = 1; i < parts.length - 1 && from >= 0; i++) {
      from = parts[i].find(data, from, to, cancellation);
    }
    return from >= 0;
  }

  /** Each method returns the offset of the far edge of its match, or -1. */
  private static final class Part {
    private final byte[] bytes;
    private final boolean literal;

    Part(byte[] bytes) {
      this.bytes = bytes;
      literal = !Bytes.contains(bytes, ANY);
    }

    int matchForward(byte[] data, int start, int end) {
      int offset = start;
      for (byte expected : bytes) {
        if (offset == end || (expected != ANY && expected != data[offset])) {
          return -1;
        }
        offset = expected == ANY ? Utf8.next(data, offset, end) : offset + 1;
      }
      return offset;
    }

    int matchBackward(byte[] data, int start, int end) {
      int offset = end;
      for (int i = bytes.length - 1; i >= 0; i--) {
        if (offset == start || (bytes[i] != ANY && bytes[i] != data[offset - 1])) {
          return -1;
        }
        offset = bytes[i] == ANY ? Utf8.previous(data, start, offset) : offset - 1;
      }
      return offset;
    }

    int find(byte[] data, int start, int end, Cancellation cancellation) {
      if (literal) {
        int found = Utf8.indexOf(data, start, end, bytes, 0, bytes.length);
        return found < 0 ? -1 : found + bytes.length;
      }
      for (int offset = start; offset < end; offset = Utf8.next(data, offset, end)) {
        ByteKernels.checkIfLong(end - offset, cancellation);
        int matched = matchForward(data, offset, end);
        if (matched >= 0) {
          return matched;
        }
      }
      return -1;
    }
  }
}
