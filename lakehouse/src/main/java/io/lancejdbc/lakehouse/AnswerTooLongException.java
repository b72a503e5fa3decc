package io.lancejdbc.lakehouse;

import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** An answer exceeds the driver's limit. The namespace API has no code for that. */
public final class AnswerTooLongException extends LanceNamespaceException {
  private static final long serialVersionUID = 1;

  public AnswerTooLongException(ErrorCode code, String detail) {
    super(code, "the answer is too long for the driver" + (detail.isEmpty() ? "" : ": " + detail));
  }
}
