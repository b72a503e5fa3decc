package io.lancejdbc.jdbc.metadata;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search pattern of JDBC metadata: {@code %} is any text, {@code _} is any character, and a
 * backslash makes either, or itself, literal. Case matters.
 */
final class NamePattern {
  static final String ESCAPE = "\\";

  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  /** Code points and wildcards. */
  private final int[] parts;

  private NamePattern(int[] parts) {
    this.parts = parts;
  }

  /** Reads a pattern; null matches every name. */
  static NamePattern of(@Nullable String pattern) {
    int[] text = (pattern == null ? "%" : pattern).codePoints().toArray();
    int[] parts = new int[text.length];
    int count = 0;
    int next = 0;
    while (next < text.length) {
      int c = text[next++];
      if (c == '\\' && next < text.length && "%_\\".indexOf(text[next]) >= 0) {
        parts[count++] = text[next++];
      } else {
        parts[count++] = c == '%' ? ANY_TEXT : c == '_' ? ANY_CHARACTER : c;
      }
    }
    return new NamePattern(Arrays.copyOf(parts, count));
  }

  /** Takes a name literally. Tools that want a whole schema pass null or {@code %} for it. */
  static NamePattern exactly(@Nullable String name) {
    return name == null || name.equals("%")
        ? of(null)
        : new NamePattern(name.codePoints().toArray());
  }

  /** Returns the only name that matches; null if there is a wildcard. */
  @Nullable String literal() {
    return Arrays.stream(parts).anyMatch(part -> part < 0)
        ? null
        : new String(parts, 0, parts.length);
  }

  /** Returns the parts before and after the last dot; none if there is no dot, or a {@code %}. */
  List<NamePattern> splitAtLastDot() {
    int dot = Ints.lastIndexOf(parts, '.');
    return dot < 0 || isOpen()
        ? List.of()
        : List.of(
            new NamePattern(Arrays.copyOf(parts, dot)),
            new NamePattern(Arrays.copyOfRange(parts, dot + 1, parts.length)));
  }

  NamePattern dot(NamePattern rest) {
    return new NamePattern(Ints.concat(parts, new int[] {'.'}, rest.parts));
  }

  /** Tells whether names of any length can match. */
  boolean isOpen() {
    return Ints.contains(parts, ANY_TEXT);
  }

  boolean matches(String name) {
    int[] text = name.codePoints().toArray();
    int part = 0;
    int position = 0;
    int retryPart = -1;
    int retryPosition = 0;
    while (position < text.length) {
      if (part < parts.length && parts[part] == ANY_TEXT) {
        retryPart = ++part;
        retryPosition = position;
      } else if (part < parts.length
          && (parts[part] == ANY_CHARACTER || parts[part] == text[position])) {
        part++;
        position++;
      } else if (retryPart >= 0) {
        part = retryPart;
        position = ++retryPosition;
      } else {
        return false;
      }
    }
    return Arrays.stream(parts, part, parts.length).allMatch(rest -> rest == ANY_TEXT);
  }
}
