package io.lancejdbc.platform;

import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;

/**
 * Two connections to one catalog that act as one. The reader runs the queries, and the writer all
 * else, and also the queries that may need its transaction or its own tables.
 */
final class SplitConnection extends AbstractInvocationHandler {
  private static final Pattern QUERY = statement("SELECT|WITH|FROM|VALUES|TABLE|DESCRIBE|SHOW");
  private static final Pattern SETTING =
      statement("SET|RESET|USE|(CREATE|DROP)( OR REPLACE)?( TEMP\\w*)? VIEW");
  private static final Pattern OWN_TABLE =
      statement("CREATE( OR REPLACE)? (TEMP\\w*|EXTERNAL) TABLE");
  private static final Pattern BEGIN = statement("BEGIN|START");
  private static final Pattern END = statement("COMMIT|ROLLBACK|END");

  private final Connection writer;
  private final Connection reader;
  private final Runnable beforeRead;
  private boolean hasOwnTables;
  private boolean begun;

  private SplitConnection(Connection writer, Connection reader, Runnable beforeRead) {
    this.writer = writer;
    this.reader = reader;
    this.beforeRead = beforeRead;
  }

  static Connection of(Connection writer, Connection reader, Runnable beforeRead) {
    return Reflection.newProxy(Connection.class, new SplitConnection(writer, reader, beforeRead));
  }

  @Override
  protected Object handleInvocation(Object proxy, Method method, Object[] arguments)
      throws Throwable {
    switch (method.getName()) {
      case "createStatement" -> {
        return split(
            Statement.class,
            (Statement) call(method, writer, arguments),
            (Statement) call(method, reader, arguments),
            null);
      }
      case "prepareStatement" -> {
        String sql = (String) arguments[0];
        return split(
            method.getReturnType(),
            (Statement) call(method, writer, arguments),
            QUERY.matcher(sql).lookingAt() ? (Statement) call(method, reader, arguments) : null,
            sql);
      }
      case "getMetaData" -> {
        return readsNow() ? reader.getMetaData() : writer.getMetaData();
      }
      case "close", "setSchema" -> call(method, reader, arguments);
      default -> {}
    }
    return call(method, writer, arguments);
  }

  /**
   * Returns a statement whose settings go to both sides, and its results from the last one used.
   */
  private Object split(Class<?> type, Statement writing, Statement reading, String prepared) {
    Statement[] current = {writing};
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          String name = method.getName();
          if (reading != null && name.matches("set.*|clearParameters|close|cancel")) {
            call(method, reading, arguments);
            return call(method, writing, arguments);
          }
          if (!name.matches("execute(Query|Update|LargeUpdate)?")) {
            return call(method, name.contains("Batch") ? writing : current[0], arguments);
          }
          String sql = prepared != null ? prepared : (String) arguments[0];
          current[0] = QUERY.matcher(sql).lookingAt() && readsNow() ? reading : writing;
          Object result = call(method, current[0], arguments);
          follow(sql);
          return result;
        });
  }

  private boolean readsNow() throws SQLException {
    boolean reads = !hasOwnTables && !begun && writer.getAutoCommit();
    if (reads) {
      beforeRead.run();
    }
    return reads;
  }

  private void follow(String sql) throws SQLException {
    hasOwnTables |= OWN_TABLE.matcher(sql).lookingAt();
    begun = BEGIN.matcher(sql).lookingAt() || (begun && !END.matcher(sql).lookingAt());
    if (SETTING.matcher(sql).lookingAt() && readsNow()) {
      try (Statement statement = reader.createStatement()) {
        statement.execute(sql);
      }
    }
  }

  private static Object call(Method method, Object target, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Pattern statement(String words) {
    return Pattern.compile("(?is)(?:[\\s(]++|--[^\\n]*+|/\\*.*?\\*/)*+(?:" + words + ")\\b");
  }
}
