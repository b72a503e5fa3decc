package io.lancejdbc.format.file;

import com.google.protobuf.MessageOrBuilder;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;

/** The checks that come between a file's bytes and their use. */
public final class Expect {
  private Expect() {}

  /** Fails with damage. The problem is worded as a clause, such as "a page has no rows". */
  public static void that(boolean condition, String problem) throws MalformedFileException {
    if (!condition) {
      throw new MalformedFileException(problem);
    }
  }

  /** Returns a stored count or length, which must lie from 0 to a maximum. */
  public static int atMost(long value, long max, String problem) throws MalformedFileException {
    that(value >= 0 && value <= Math.min(max, Integer.MAX_VALUE), problem);
    return (int) value;
  }

  /** Returns a message, unless it has a field that only a newer Lance knows. */
  public static <T extends MessageOrBuilder> T known(T message, String name)
      throws UnsupportedFormatException {
    for (int field : message.getUnknownFields().asMap().keySet()) {
      throw new UnsupportedFormatException("field " + field + " of " + name);
    }
    return message;
  }
}
