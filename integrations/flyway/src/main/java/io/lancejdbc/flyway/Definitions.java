package io.lancejdbc.flyway;

import io.lancejdbc.api.LanceScript;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Runs the definitions that pass through a connection or statement in auto-commit, after committing
 * what came before. Flyway opens a transaction for all its work, and cannot see ahead what a Java
 * migration will send.
 */
final class Definitions implements InvocationHandler {
  private final Connection connection;
  private final Object target;

  /** The proxy of a statement's connection. */
  private final @Nullable Object owner;

  private final boolean prepared;
  private boolean batched;

  private Definitions(
      Connection connection, Object target, @Nullable Object owner, boolean prepared) {
    this.owner = owner;
    this.connection = connection;
    this.target = target;
    this.prepared = prepared;
  }

  static Connection outsideTransactions(Connection connection) {
    return new Definitions(connection, connection, null, false).as(Connection.class);
  }

  private <T> T as(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(Definitions.class.getClassLoader(), new Class<?>[] {type}, this));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    String name = method.getName();
    if (name.equals("equals") && arguments != null) {
      return proxy == arguments[0];
    }
    if (name.equals("getConnection")) {
      return owner;
    }
    if (name.startsWith("execute")) {
      boolean batch = name.endsWith("Batch");
      boolean defines = prepared || (batch ? batched : defines(arguments));
      batched &= !batch;
      return defines && !connection.getAutoCommit()
          ? callInAutoCommit(method, arguments)
          : call(method, arguments);
    }
    if (name.equals("addBatch")) {
      batched |= defines(arguments);
    } else if (name.equals("clearBatch")) {
      batched = false;
    }
    Object result = call(method, arguments);
    return result != null && Statement.class.isAssignableFrom(method.getReturnType())
        ? new Definitions(connection, result, proxy, defines(arguments)).as(method.getReturnType())
        : result;
  }

  private static boolean defines(Object @Nullable [] arguments) {
    return arguments != null
        && arguments[0] instanceof String sql
        && LanceScript.needsAutoCommit(sql);
  }

  private @Nullable Object callInAutoCommit(Method method, Object @Nullable [] arguments)
      throws Throwable {
    connection.setAutoCommit(true);
    try {
      return call(method, arguments);
    } finally {
      connection.setAutoCommit(false);
    }
  }

  private @Nullable Object call(Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
