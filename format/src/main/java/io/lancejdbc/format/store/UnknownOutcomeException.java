package io.lancejdbc.format.store;

import java.io.IOException;

/** A write failed in a way that leaves open whether it took effect. */
public final class UnknownOutcomeException extends IOException {
  private static final long serialVersionUID = 1L;

  public UnknownOutcomeException(String path, Throwable cause) {
    super(path + " may or may not have been written: " + cause.getMessage(), cause);
  }
}
