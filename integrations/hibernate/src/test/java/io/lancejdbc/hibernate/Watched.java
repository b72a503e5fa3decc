package io.lancejdbc.hibernate;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Notes the SQL that goes to the driver, and the calls that it does not support. */
final class Watched {
  final List<String> statements = new CopyOnWriteArrayList<>();
  final List<String> unsupported = new CopyOnWriteArrayList<>();

  /** Returns a stand-in for a JDBC object, which also watches the objects that come from it. */
  <T> T proxy(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              if (method.getName().equals("equals")) {
                return self == arguments[0];
              }
              if (method.getName().matches("prepareStatement|execute.*") && arguments != null) {
                statements.add((String) arguments[0]);
              }
              try {
                Object result = method.invoke(target, arguments);
                Class<?> kind = method.getReturnType();
                boolean jdbc = kind.isInterface() && kind.getPackageName().equals("java.sql");
                return jdbc && result != null ? proxy(kind, result) : result;
              } catch (InvocationTargetException e) {
                if (e.getCause() instanceof SQLException sql && "0A000".equals(sql.getSQLState())) {
                  unsupported.add(method.getName() + ": " + sql.getMessage());
                }
                throw e.getCause();
              }
            }));
  }
}
