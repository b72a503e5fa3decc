package io.lancejdbc.lakehouse;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.ErrorFactory;
import org.lance.namespace.errors.LanceNamespaceException;

/** Creates and filters the namespace API's exceptions. */
public final class Failures {
  private Failures() {}

  public static LanceNamespaceException of(ErrorCode code, String message) {
    return ErrorFactory.fromErrorCode(code.getCode(), message);
  }

  public static LanceNamespaceException noNamespace(List<String> id) {
    return of(ErrorCode.NAMESPACE_NOT_FOUND, "there is no schema " + String.join(".", id));
  }

  /** Returns null where the request fails because its table or namespace is not there. */
  public static <T> @Nullable T unlessMissing(Supplier<T> request) {
    return unless(Set.of(ErrorCode.TABLE_NOT_FOUND, ErrorCode.NAMESPACE_NOT_FOUND), request);
  }

  /** Returns null where the catalog declines to vend credentials. */
  static <T> @Nullable T unlessDeclined(Supplier<T> request) {
    return unless(
        Set.of(ErrorCode.PERMISSION_DENIED, ErrorCode.INVALID_INPUT, ErrorCode.UNSUPPORTED),
        request);
  }

  static <T> @Nullable T unless(Set<ErrorCode> expected, Supplier<T> request) {
    try {
      return request.get();
    } catch (LanceNamespaceException e) {
      if (expected.contains(e.getErrorCode())) {
        return null;
      }
      throw e;
    }
  }
}
