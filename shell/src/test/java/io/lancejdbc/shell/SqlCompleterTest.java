package io.lancejdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SqlCompleterTest {
  private static Connection connection;

  @BeforeAll
  static void createTables() throws SQLException {
    connection = DriverManager.getConnection("jdbc:lance:");
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA sales");
      statement.execute("CREATE SCHEMA sales.\"eu-west\"");
      statement.execute("CREATE TABLE sales.\"eu-west\".order_lines (line_no INT, \"from\" INT)");
      statement.execute("CREATE TABLE items (id INT, \"list price\" INT)");
    }
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void completesKeywordsInTheUsersCase() throws SQLException {
    assertThat(complete("sel|")).containsExactly("select");
    assertThat(complete("SELECT 1; DES|")).containsExactly("DESCRIBE");
    assertThat(complete("SELECT * FROM items WHER|")).containsExactly("WHERE");
    assertThat(complete("SELECT uppe|")).containsExactly("upper(");
    assertThat(complete("SELECT l2_d|")).containsExactly("l2_distance(");
    assertThat(complete("\\t|")).containsExactly("\\timing");
  }

  @Test
  void completesSchemasAndTablesLevelByLevel() throws SQLException {
    assertThat(complete("SELECT * FROM |")).containsExactly("items", "main.", "sales.");
    assertThat(complete("SELECT * FROM Sales.e|")).containsExactly("Sales.\"eu-west\".");
    assertThat(complete("DESCRIBE \"sales.eu-west\".|"))
        .containsExactly("\"sales.eu-west\".order_lines");
    assertThat(complete("USE s|")).containsExactly("sales");
  }

  @Test
  void completesTheColumnsOfTheStatementsTables() throws SQLException {
    String from = " FROM items i JOIN sales.\"eu-west\".order_lines AS o ON true";

    assertThat(complete("SELECT o.|" + from)).containsExactly("o.\"from\"", "o.line_no");
    assertThat(complete("SELECT 1+li|" + from)).contains("\"list price\"", "line_no", "limit");
    assertThat(complete("UPDATE ITEMS SET \"list p|")).containsExactly("\"list price\"");
  }

  @Test
  void leavesLiteralsAlone() throws SQLException {
    assertThat(complete("SELECT 'a sel|")).isEmpty();
  }

  @Test
  void completesPathsWhereAFileMayStand() throws SQLException {
    assertThat(complete("SELECT * FROM '../examples/sh|")).containsExactly("'../examples/shop/");
    assertThat(complete("DESCRIBE '../examples/shop/o|"))
        .containsExactly("'../examples/shop/orders.lance'");
    assertThat(complete("SELECT * FROM read_csv('po|")).containsExactly("'pom.xml'");
    assertThat(complete("SELECT 'po|")).isEmpty();
    assertThat(complete("COPY items TO 'no/such/|")).isEmpty();
  }

  /** A bar marks the cursor. */
  private static Set<String> complete(String input) throws SQLException {
    return new SqlCompleter(connection)
        .completions(TypedName.at(input.replace("|", ""), input.indexOf('|')));
  }
}
