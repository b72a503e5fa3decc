package io.lancejdbc.history;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.Dataset;
import org.lance.Ref;

/** Reads the history that another program made: two rows, a third, and then a dropped column. */
class TimeTravelTest {
  private static final List<TableColumn> COLUMNS =
      List.of(column("id", DataType.INTEGER), column("name", DataType.VARCHAR));

  @TempDir private Path folder;
  private Path table;
  private Connection connection;
  private final List<Instant> committed = new ArrayList<>();

  @BeforeEach
  void makeHistory() throws SQLException {
    table = folder.resolve("t.lance");
    LanceTables.write(table, COLUMNS, List.of(row(1, "a"), row(2, "b")));
    LanceTables.append(table, COLUMNS, List.of(row(3, "c")));
    LanceTables.with(
        table,
        dataset -> {
          dataset.dropColumns(List.of("name"));
          dataset.tags().create("first", 1);
          try (Dataset branch = dataset.createBranch("team/trial", Ref.ofMain(2))) {
            branch.delete("id = 1");
            dataset.tags().create("tried", Ref.ofBranch("team/trial", branch.version()));
            branch.delete("id = 2");
          }
          dataset.listVersions().forEach(each -> committed.add(each.getDataTime().toInstant()));
        });
    connection = Sql.connect(folder, "time_zone=Asia/Tokyo");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private String rows(String clause, Object... arguments) throws SQLException {
    return Sql.rows(connection, "SELECT * FROM t " + clause, arguments).toString();
  }

  @Test
  void eachVersionHasItsRowsAndColumns() throws SQLException {
    assertThat(rows("VERSION AS OF 1")).isEqualTo("[[1, a], [2, b]]");
    assertThat(rows("FOR VERSION AS OF 1 + 1 x WHERE x.name > 'b'")).isEqualTo("[[3, c]]");
    assertThat(rows("VERSION AS OF 3")).isEqualTo("[[1], [2], [3]]");
    assertThat(Sql.value(connection, "SELECT count(*) FROM '" + table + "' VERSION AS OF 1"))
        .isEqualTo("2");
  }

  @Test
  void readsTagsAndBranches() throws SQLException {
    assertThat(rows("VERSION AS OF 'first'")).isEqualTo("[[1, a], [2, b]]");
    assertThat(rows("VERSION AS OF 'FIRST'")).isEqualTo("[[1, a], [2, b]]");
    assertThat(rows("VERSION AS OF 'team/trial'")).isEqualTo("[[3, c]]");
    assertThat(rows("VERSION AS OF 'tried'")).isEqualTo("[[2, b], [3, c]]");
    assertThat(rows("VERSION AS OF 'main'")).isEqualTo("[[1], [2], [3]]");
    assertThat(rows("VERSION AS OF '1'")).isEqualTo("[[1, a], [2, b]]");
  }

  @Test
  void readsByTime() throws SQLException {
    Instant second = committed.get(1);
    assertThat(rows("TIMESTAMP AS OF TIMESTAMPTZ '" + second + "'"))
        .isEqualTo("[[1, a], [2, b], [3, c]]");
    assertThat(rows("TIMESTAMP AS OF '" + second.minusNanos(1000) + "'"))
        .isEqualTo("[[1, a], [2, b]]");
    assertThat(rows("TIMESTAMP AS OF ?", Timestamp.from(committed.get(0))))
        .isEqualTo("[[1, a], [2, b]]");
    assertThat(
            rows(
                "TIMESTAMP AS OF ?",
                LocalDateTime.ofInstant(committed.get(0), ZoneId.of("Asia/Tokyo"))))
        .isEqualTo("[[1, a], [2, b]]");
    assertThat(rows("TIMESTAMP AS OF now()")).isEqualTo("[[1], [2], [3]]");
    assertFails("42704", () -> rows("TIMESTAMP AS OF now() - INTERVAL '1 day'"))
        .hasMessageContaining("oldest");
  }

  @Test
  void joinsTwoVersions() throws SQLException {
    assertThat(rows("n LEFT JOIN t VERSION AS OF 1 o USING (id) ORDER BY id"))
        .isEqualTo("[[1, a], [2, b], [3, null]]");
    assertThat(rows("VERSION AS OF ? EXCEPT SELECT * FROM t VERSION AS OF ?", 2, "first"))
        .isEqualTo("[[3, c]]");
  }

  @Test
  void preparedStatementFollowsItsArgument() throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement("SELECT * FROM t VERSION AS OF ?")) {
      assertThat(statement.getMetaData().getColumnCount()).isEqualTo(1);
      assertThat(statement.getParameterMetaData().getParameterTypeName(1)).isEqualTo("BIGINT");
      for (int version : new int[] {1, 3, 2, 1}) {
        statement.setInt(1, version);
        assertThat(statement.getMetaData().getColumnCount()).isEqualTo(version == 3 ? 1 : 2);
        assertThat(Sql.rows(statement.executeQuery()).toString())
            .isEqualTo(rows("VERSION AS OF " + version));
      }
      statement.setString(1, "team/trial");
      assertThat(Sql.rows(statement.executeQuery())).hasSize(1);
      statement.setObject(1, null);
      assertFails("22004", statement::executeQuery);
    }
  }

  @Test
  void refusesWhatIsNoVersion() {
    for (String point :
        List.of("0", "-1", "4", "9223372036854775807", "''", "'../t'", "'😀'", "'team'")) {
      assertFails("42704", () -> rows("VERSION AS OF " + point));
    }
    assertFails("42704", () -> rows("VERSION AS OF 'frist'")).hasMessageContaining("first");
    assertFails("42804", () -> rows("VERSION AS OF 1.5"));
    assertFails("22007", () -> rows("TIMESTAMP AS OF 'soon'"));
  }

  @Test
  void recreatedTableHasItsOwnHistory() throws SQLException {
    assertThat(rows("VERSION AS OF 1")).isEqualTo("[[1, a], [2, b]]");
    Dataset.drop(table.toString(), Map.of());
    LanceTables.write(table, COLUMNS, List.of(row(7, "x")));
    LanceTables.append(table, COLUMNS, List.of(row(8, "y")));
    assertThat(rows("VERSION AS OF 1")).isEqualTo("[[7, x]]");
  }
}
