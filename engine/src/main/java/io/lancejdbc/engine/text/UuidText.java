package io.lancejdbc.engine.text;

import io.lancejdbc.engine.error.SqlState;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts the 16 bytes of a UUID to and from text. */
public final class UuidText {
  public static final int BYTES = 16;

  private UuidText() {}

  /** Returns lower-case digits in groups of 8, 4, 4, 4 and 12. */
  public static String format(byte[] bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }

  public static byte[] parse(String text) {
    byte[] bytes = tryParse(text);
    if (bytes == null) {
      throw SqlState.INVALID_TEXT.error(
          "Cannot read " + ValueText.excerpt(text) + " as UUID, which has 32 hexadecimal digits");
    }
    return bytes;
  }

  /**
   * Reads 32 digits in either case, perhaps in braces, with a hyphen allowed after every four.
   * Returns null for any other text.
   */
  public static byte @Nullable [] tryParse(String text) {
    boolean braced = text.startsWith("{") && text.endsWith("}");
    int position = braced ? 1 : 0;
    int end = text.length() - position;
    byte[] bytes = new byte[BYTES];
    for (int i = 0; i < BYTES; i++) {
      if (i > 0 && i % 2 == 0 && text.startsWith("-", position)) {
        position++;
      }
      if (position + 2 > end
          || !HexFormat.isHexDigit(text.charAt(position))
          || !HexFormat.isHexDigit(text.charAt(position + 1))) {
        return null;
      }
      bytes[i] = (byte) HexFormat.fromHexDigits(text, position, position + 2);
      position += 2;
    }
    return position == end ? bytes : null;
  }
}
