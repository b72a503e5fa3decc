package io.lancejdbc.engine.error;

import java.nio.file.AccessDeniedException;
import java.util.regex.Pattern;

/**
 * Tells why a file could not be written. Java and native code give the system's reason only as
 * text.
 */
public final class FileFailures {
  private static final Pattern FULL =
      Pattern.compile("No space left|not enough space|Disk quota exceeded");
  private static final Pattern FORBIDDEN =
      Pattern.compile("Permission denied|Access is denied|Read-only file system");

  private FileFailures() {}

  public static boolean isFull(Throwable failure) {
    return FULL.matcher(String.valueOf(failure.getMessage())).find();
  }

  /** Returns the state for a full disk, a forbidden place, or any other failure of a file. */
  public static SqlState stateOf(Throwable failure) {
    if (isFull(failure)) {
      return SqlState.DISK_FULL;
    }
    return failure instanceof AccessDeniedException
            || FORBIDDEN.matcher(String.valueOf(failure.getMessage())).find()
        ? SqlState.NOT_PERMITTED
        : SqlState.IO_ERROR;
  }
}
