package io.lancejdbc.format;

import java.io.IOException;

/** A file uses a feature of Lance's format that this driver lacks. The message names it. */
public final class UnsupportedFormatException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes a noun phrase, such as "file version 2.3". */
  public UnsupportedFormatException(String feature) {
    super(feature);
  }
}
