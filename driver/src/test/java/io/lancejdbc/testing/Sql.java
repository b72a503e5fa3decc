package io.lancejdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Runs SQL for tests. Values come back as {@code getString} gives them, with null for NULL. */
public final class Sql {
  private Sql() {}

  /** Connects to a directory, with properties such as {@code pushdown=never}. */
  public static Connection connect(Path catalog, String... properties) throws SQLException {
    String query = properties.length == 0 ? "" : "?" + String.join("&", properties);
    return DriverManager.getConnection("jdbc:lance:" + catalog + query);
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public static List<List<String>> rows(Connection connection, String sql, Object... arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return rows(bind(statement, arguments).executeQuery());
    }
  }

  static PreparedStatement bind(PreparedStatement statement, Object... arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  /** Reads a result to its end, and closes it. */
  public static List<List<String>> rows(ResultSet result) throws SQLException {
    try (result) {
      int width = result.getMetaData().getColumnCount();
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** Returns the first value of each row. */
  public static List<String> column(Connection connection, String sql, Object... arguments)
      throws SQLException {
    return rows(connection, sql, arguments).stream().map(row -> row.get(0)).toList();
  }

  /** Returns the first value of the only row. */
  public static String value(Connection connection, String sql, Object... arguments)
      throws SQLException {
    List<String> values = column(connection, sql, arguments);
    assertThat(values).as(sql).hasSize(1);
    return values.get(0);
  }

  /** Asserts that the call throws an SQLException of this state, for further assertions on it. */
  public static AbstractThrowableAssert<?, ? extends Throwable> assertFails(
      String state, ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).as("a failure with state " + state).isInstanceOf(SQLException.class);
    if (!state.equals(((SQLException) thrown).getSQLState())) {
      throw new AssertionError(
          "Expected state " + state + " but got " + ((SQLException) thrown).getSQLState(), thrown);
    }
    return assertThat(thrown);
  }
}
