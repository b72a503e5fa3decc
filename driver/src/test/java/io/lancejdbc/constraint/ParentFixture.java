package io.lancejdbc.constraint;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A parent {@code p} with the keys 1 to 3, and two connections. */
abstract class ParentFixture {
  @TempDir Path folder;
  Path root;
  Connection one;
  Connection other;

  @BeforeEach
  void connect() throws SQLException, IOException {
    root = Files.createDirectory(folder.resolve("catalog"));
    one = Sql.connect(root, "synchronous=off");
    other = Sql.connect(root, "synchronous=off");
    run(
        one,
        "CREATE TABLE p (id INT PRIMARY KEY, n INT)",
        "INSERT INTO p VALUES (1, 0), (2, 0), (3, 0)");
  }

  @AfterEach
  void disconnect() throws SQLException {
    one.close();
    other.close();
  }

  static void run(Connection connection, String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  static void fails(String state, Connection connection, String sql) {
    assertFails(state, () -> Sql.execute(connection, sql));
  }

  void assertColumn(String query, String... values) throws SQLException {
    assertThat(Sql.column(one, query + " ORDER BY 1")).containsExactly(values);
  }
}
