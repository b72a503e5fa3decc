package io.lancejdbc.spark;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces a few methods of one of JDBC's wide interfaces. */
final class Overlay {
  /** The method that is replaced, for the arguments that it was called with. */
  interface Original {
    Object call() throws Throwable;
  }

  /** What runs in place of every method of one name. */
  interface Replacement {
    @Nullable Object call(Object[] arguments, Original original) throws Throwable;
  }

  private Overlay() {}

  static <T> T on(Class<T> type, T target, Map<String, Replacement> replacements) {
    return type.cast(
        Proxy.newProxyInstance(
            Overlay.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Replacement replacement = replacements.get(method.getName());
              try {
                return replacement == null
                    ? method.invoke(target, arguments)
                    : replacement.call(arguments, () -> method.invoke(target, arguments));
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            }));
  }
}
