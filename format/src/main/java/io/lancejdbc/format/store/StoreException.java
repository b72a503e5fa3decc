package io.lancejdbc.format.store;

import java.io.IOException;
import java.util.Set;

/** A failure of an object store, or of the way to it. It holds no secret, and so has no cause. */
public final class StoreException extends IOException {
  private static final long serialVersionUID = 1L;

  private static final Set<String> BAD_CREDENTIALS =
      Set.of(
          "AuthenticationFailed",
          "ExpiredToken",
          "InvalidAccessKeyId",
          "InvalidToken",
          "InvalidTokenId",
          "SignatureDoesNotMatch");
  private static final Set<String> NO_BUCKET = Set.of("NoSuchBucket", "ContainerNotFound");
  private static final Set<String> EXISTS = Set.of("BlobAlreadyExists", "FileAlreadyExists");

  /** What went wrong. */
  public enum Fault {
    MISCONFIGURED,
    UNAUTHENTICATED,
    FORBIDDEN,
    /** The request was not sent. */
    UNREACHABLE,
    /** The store asks for the request to be sent again later. */
    BUSY,
    /** No answer came in time, or the store failed. */
    NO_ANSWER,
    MISSING,
    EXISTS,
    OUT_OF_RANGE,
    /** The store refused for any other reason. */
    REFUSED,
    /** The answer is none that a store gives. */
    GARBLED
  }

  private final Fault fault;

  StoreException(Fault fault, String message) {
    super(message);
    this.fault = fault;
  }

  /** Classifies an answer by its status and the store's code for the error, which may be empty. */
  static StoreException ofAnswer(int status, String code) {
    if (NO_BUCKET.contains(code)) {
      return new StoreException(Fault.REFUSED, "the bucket does not exist (" + code + ")");
    }
    Fault fault =
        switch (status) {
          case 401 -> Fault.UNAUTHENTICATED;
          case 403 -> Fault.FORBIDDEN;
          case 404 -> Fault.MISSING;
          case 408 -> Fault.NO_ANSWER;
          case 409 -> code.equals("ConditionalRequestConflict") ? Fault.BUSY : Fault.REFUSED;
          case 412 -> Fault.EXISTS;
          case 416 -> Fault.OUT_OF_RANGE;
          case 429, 503 -> Fault.BUSY;
          case 501 -> Fault.REFUSED;
          default -> {
            if (status >= 500 || code.equals("RequestTimeout")) {
              yield Fault.NO_ANSWER;
            }
            yield code.isEmpty() ? Fault.GARBLED : Fault.REFUSED;
          }
        };
    if (BAD_CREDENTIALS.contains(code)) {
      fault = Fault.UNAUTHENTICATED;
    } else if (EXISTS.contains(code)) {
      fault = Fault.EXISTS;
    }
    String hint = status == 301 ? "; check the region" : "";
    return new StoreException(fault, ("the store answered " + status + " " + code).strip() + hint);
  }

  /** Reports that no source gave credentials. What the sources said may hold one. */
  static StoreException noCredentials(String service) {
    return new StoreException(
        Fault.UNAUTHENTICATED,
        "no valid credentials for " + service + " were found, or the login has expired");
  }

  static StoreException garbled() {
    return new StoreException(Fault.GARBLED, "the answer is not that of an object store");
  }

  public Fault fault() {
    return fault;
  }

  /** Tells whether the same request may succeed later. */
  public boolean isTransient() {
    return fault == Fault.UNREACHABLE || fault == Fault.BUSY || fault == Fault.NO_ANSWER;
  }

  /** Tells whether a write may have happened. A gateway says "busy" after passing one on, too. */
  boolean leavesDoubt() {
    return fault == Fault.BUSY || fault == Fault.NO_ANSWER || fault == Fault.GARBLED;
  }
}
