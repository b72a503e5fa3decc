package io.lancejdbc.storage.rest;

import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** A service refused a request for the size of its body, URL or headers. */
public final class RequestTooLargeException extends LanceNamespaceException {
  private static final long serialVersionUID = 1;

  RequestTooLargeException(ErrorCode code, String message) {
    super(code, message);
  }
}
