package io.lancejdbc.engine.error;

import java.io.File;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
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

  /**
   * Tells whether Windows refused a file because another process uses it. Java has no type for
   * that, and the system words it in the user's language.
   */
  public static boolean mayBeInUse(Throwable failure) {
    return File.separatorChar == '\\'
        && failure.getClass() == FileSystemException.class
        && stateOf(failure) == SqlState.IO_ERROR;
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
