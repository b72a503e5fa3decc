package io.lancejdbc.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file could be read, but its bytes are not what the reader expects. */
public final class MalformedFileException extends IOException {
  private static final long serialVersionUID = 1;

  public MalformedFileException(String message) {
    super(message);
  }

  public MalformedFileException(@Nullable String message, Throwable cause) {
    super(message, cause);
  }
}
