package io.lancejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lancejdbc.api.LanceError;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fields of errors, as an application reads them. */
class LanceErrorTest {
  private Connection connection;

  @BeforeEach
  void connect(@TempDir Path directory) throws SQLException {
    connection = Sql.connect(directory);
    Sql.execute(connection, "CREATE TABLE items (price INT)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void aViolationNamesItsConstraint() throws SQLException {
    Sql.execute(
        connection,
        "CREATE TABLE t (a INT PRIMARY KEY, b INT UNIQUE CHECK (b > 0), c INT REFERENCES t)");
    Map.of(
            "(1, 1, 1), (1, 2, 1)", "t_pkey",
            "(1, 1, 1), (2, 1, 1)", "t_b_key",
            "(1, 0, 1)", "t_b_check",
            "(1, 1, 2)", "t_c_fkey")
        .forEach(
            (rows, name) ->
                assertThat(
                        LanceError.of(failure("INSERT INTO t VALUES " + rows))
                            .flatMap(LanceError::constraint))
                    .contains(name));
  }

  @Test
  void aMissingColumnHasAllParts() {
    Throwable failure = failure("SELECT 1,\n  prize FROM items");
    LanceError error = LanceError.of(new IllegalStateException(failure)).orElseThrow();
    assertThat(failure)
        .isExactlyInstanceOf(SQLSyntaxErrorException.class)
        .hasMessageEndingWith("; did you mean price? (line 2, column 3)");
    assertThat(error.object()).contains("prize");
    assertThat(error.position()).contains(new LanceError.Position(2, 3));
    assertThat(error.remedy()).contains("did you mean price?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT * FROM itemz        | itemz | did you mean items?
          DROP TABLE itemz           | itemz | did you mean items?
          SELECT * FROM sales.t      | sales |
          SELECT * FROM sales.csv    | sales | a file goes in single quotes: 'sales.csv'
          CREATE TABLE items (x INT) | items |
          CREATE TABLE from (x INT)  |       | if this is a name, put it in double quotes
          """)
  void commonErrorsNameTheirObjectAndRemedy(String sql, String object, String remedy) {
    LanceError error = LanceError.of(failure(sql)).orElseThrow();
    assertThat(error.object().orElse(null)).isEqualTo(object);
    assertThat(error.remedy().orElse(null)).isEqualTo(remedy);
  }

  @Test
  void textThatLooksLikeAPositionIsNone() throws SQLException {
    Sql.execute(connection, "CREATE TABLE words AS SELECT 'x (line 9, column 9)' AS s");
    assertThat(LanceError.of(failure("SELECT s::INT FROM words")).flatMap(LanceError::position))
        .isEmpty();
    assertThat(LanceError.of(new SQLException("Another driver (line 1, column 1)"))).isEmpty();
  }

  @Test
  void aBatchKeepsTheDetailsOfItsEntry() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.addBatch("UPDATE items SET price = prize");
      assertThat(LanceError.of(catchThrowable(statement::executeBatch)).flatMap(LanceError::object))
          .contains("prize");
    }
  }

  private Throwable failure(String sql) {
    return catchThrowable(() -> Sql.execute(connection, sql));
  }
}
