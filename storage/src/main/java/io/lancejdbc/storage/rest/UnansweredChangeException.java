package io.lancejdbc.storage.rest;

import io.lancejdbc.lakehouse.UnknownOutcomeException;

/** A request for a change may have reached the service, but no answer of the service came back. */
public final class UnansweredChangeException extends UnknownOutcomeException {
  private static final long serialVersionUID = 1;

  UnansweredChangeException(String message) {
    super(message);
  }
}
