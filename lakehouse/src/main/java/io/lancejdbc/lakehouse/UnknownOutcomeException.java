package io.lancejdbc.lakehouse;

import org.lance.namespace.errors.ServiceUnavailableException;

/** A request for a change may have reached the service, but no answer of the service came back. */
public final class UnknownOutcomeException extends ServiceUnavailableException {
  private static final long serialVersionUID = 1;

  public UnknownOutcomeException(String message) {
    super(message);
  }
}
