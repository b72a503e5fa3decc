package io.lancejdbc.jdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a connection sees of another program's commits. */
class FreshnessTest {
  private static final List<TableColumn> ID = List.of(LanceTables.column("id", DataType.INTEGER));

  @TempDir Path directory;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    LanceTables.write(table("t"), ID, List.of(LanceTables.row(1)));
    LanceTables.write(table("u"), ID, List.of(LanceTables.row(1)));
    connection = Sql.connect(directory);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void aPreparedStatementSeesEachCommit() throws SQLException {
    PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM t");
    assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("1"));
    append("t");
    assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("2"));
  }

  @Test
  void aTableThatAppearsAfterAListingIsFound() throws SQLException {
    assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("t", "u");
    assertFails("42P01", () -> count("n"));
    LanceTables.write(table("n"), ID, List.of(LanceTables.row(1)));
    assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("n", "t", "u");
    assertThat(count("n")).isEqualTo(1);
  }

  @Test
  void aPreparedStatementFollowsATableThatIsDroppedAndRecreated() throws Exception {
    PreparedStatement all = connection.prepareStatement("SELECT * FROM t");
    assertThat(Sql.rows(all.executeQuery())).containsExactly(List.of("1"));
    drop("t");
    assertFails("42P01", all::executeQuery);
    LanceTables.write(table("t"), ID, List.of(LanceTables.row(2)));
    assertThat(Sql.rows(all.executeQuery())).containsExactly(List.of("2"));
    drop("t");
    LanceTables.write(
        table("t"),
        List.of(LanceTables.column("name", DataType.VARCHAR), ID.get(0)),
        List.of(LanceTables.row("a", 3)));
    assertThat(Sql.rows(all.executeQuery())).containsExactly(List.of("a", "3"));
  }

  @Test
  void aTransactionPinsAllTablesAtItsFirstRead() throws SQLException {
    connection.setAutoCommit(false);
    assertThat(count("t")).isEqualTo(1);
    append("t");
    append("u");
    assertThat(List.of(count("t"), count("main.T"), count("'" + table("t") + "'"), count("u")))
        .containsExactly(1, 1, 1, 1);
    connection.setAutoCommit(false);
    assertThat(count("t")).isEqualTo(1);

    connection.commit();
    assertThat(count("t")).isEqualTo(2);
    append("t");
    connection.rollback();
    assertThat(count("t")).isEqualTo(3);
    append("t");
    connection.setAutoCommit(true);
    assertThat(count("t")).isEqualTo(4);
  }

  @Test
  void aPinOutlivesTheFailedStatementThatMadeIt() throws SQLException {
    connection.setAutoCommit(false);
    assertFails("42703", () -> Sql.rows(connection, "SELECT nope FROM t"));
    append("t");
    assertThat(Sql.column(connection, "SELECT id FROM t WHERE id > 0")).containsExactly("1");
  }

  @Test
  void aResultOutlivesItsTransaction() throws SQLException {
    append("t");
    connection.setAutoCommit(false);
    ResultSet result =
        connection.createStatement().executeQuery("SELECT id FROM t UNION ALL SELECT id FROM t");
    connection.commit();
    append("t");
    assertThat(Sql.rows(result)).hasSize(4);
  }

  private Path table(String name) {
    return directory.resolve(name + ".lance");
  }

  private void append(String name) {
    LanceTables.append(table(name), ID, List.of(LanceTables.row(9)));
  }

  private void drop(String name) throws IOException {
    MoreFiles.deleteRecursively(table(name), RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private int count(String table) throws SQLException {
    return Integer.parseInt(Sql.value(connection, "SELECT count(*) FROM " + table));
  }
}
