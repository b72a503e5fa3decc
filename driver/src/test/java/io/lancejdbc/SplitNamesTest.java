package io.lancejdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** LibreOffice Base joins a schema's name to a table's, and cuts the whole at its first dot. */
class SplitNamesTest {
  @Test
  void findsATableOfANestedSchema(@TempDir Path folder) throws SQLException {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "CREATE SCHEMA a");
      Sql.execute(connection, "CREATE SCHEMA a.b");
      Sql.execute(connection, "CREATE TABLE a.b.t_1 (id INT PRIMARY KEY, s VARCHAR)");
      Sql.execute(connection, "INSERT INTO \"a\".\"b.t_1\" VALUES (1, 'x')");
      Sql.execute(connection, "DROP TABLE IF EXISTS \"a\".\"b.t_1\"");
      assertThat(Sql.value(connection, "SELECT \"a\".\"b.t_1\".s FROM \"a\".\"b.t_1\""))
          .isEqualTo("x");
      Sql.assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM \"a.b.t_1\""));

      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(Sql.rows(metadata.getTables(null, "a", "b.t_1", null))).hasSize(1);
      assertThat(Sql.rows(metadata.getColumns(null, "a", "b.t_1", "%"))).hasSize(2);
      assertThat(Sql.rows(metadata.getPrimaryKeys(null, "a", "b.t_1"))).hasSize(1);
      assertThat(Sql.rows(metadata.getTables(null, "a", "%", null))).isEmpty();
    }
  }
}
