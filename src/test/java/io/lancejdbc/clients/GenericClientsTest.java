package io.lancejdbc.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import sqlline.SqlLine;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

/** Clients that know a database only through its JDBC metadata. */
class GenericClientsTest {
  /** SchemaCrawler narrates every step. A logger keeps its level only while it is held. */
  private static final List<Logger> NARRATORS =
      List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));

  @TempDir Path folder;
  @TempDir Path home;

  @BeforeEach
  void createTables() throws SQLException {
    try (Connection connection = DriverManager.getConnection(Item.url(folder));
        Statement statement = connection.createStatement()) {
      statement.execute(Item.CREATE);
      statement.execute("INSERT INTO items (id, name, embedding) VALUES (1, 'Kettle', [1, 2])");
      statement.execute("CREATE INDEX by_name ON items (name)");
      statement.execute("COMMENT ON TABLE items IS 'For sale'");
      statement.execute("CREATE SCHEMA sales");
      statement.execute("CREATE SCHEMA sales.eu");
      statement.execute("CREATE TABLE sales.eu.order_lines (n INT NOT NULL, s STRUCT(a INT))");
    }
  }

  @Test
  void schemaCrawlerFindsTablesKeysAndIndexes() throws Exception {
    NARRATORS.forEach(logger -> logger.setLevel(Level.WARNING));
    SchemaCrawlerOptions options =
        SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
            .withLoadOptions(
                LoadOptionsBuilder.builder()
                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                    .toOptions());
    Catalog catalog;
    try (DatabaseConnectionSource source =
        DatabaseConnectionSources.newDatabaseConnectionSource(
            Item.url(folder), new MultiUseUserCredentials("ann", "unused"))) {
      catalog = SchemaCrawlerUtility.getCatalog(source, options);
    }

    List<Table> tables = List.copyOf(catalog.getTables());
    assertThat(tables)
        .extracting(Table::getFullName)
        .containsExactly("main.items", "\"sales.eu\".order_lines");
    Table items = tables.get(0);
    assertThat(items.getRemarks()).isEqualTo("For sale");
    assertThat(items.getColumns())
        .extracting(column -> column.getColumnDataType().getName())
        .containsExactly(
            "BIGINT", "VARCHAR", "DECIMAL", "DATE", "TIMESTAMP", "TIMESTAMPTZ", "VECTOR(2)");
    assertThat(items.getPrimaryKey().getConstrainedColumns())
        .extracting(Column::getName)
        .containsExactly("id");
    assertThat(items.getIndexes())
        .extracting(index -> index.getName())
        .containsExactly("items_pkey", "by_name");
    assertThat(tables.get(1).getColumns())
        .extracting(Column::isNullable)
        .containsExactly(false, true);
  }

  @Test
  void sqlLineBrowsesQueriesAndRollsBack() throws IOException {
    Path script =
        Files.writeString(
            home.resolve("script.sql"),
            """
            !tables
            !columns items
            !primarykeys items
            !indexes items
            !dbinfo
            !typeinfo
            !autocommit off
            INSERT INTO items (id, name) VALUES (2, 'Tent');
            !rollback
            INSERT INTO items (id, name) VALUES (3, 'Stove');
            !commit
            SELECT id, name, embedding FROM items ORDER BY id;
            """);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    SqlLine client = new SqlLine();
    client.setOutputStream(out);
    client.setErrorStream(out);
    String[] arguments = {
      "-u",
      Item.url(folder),
      "-n",
      "ann",
      "-p",
      "",
      "--outputformat=csv",
      "--historyfile=" + home.resolve("history"),
      "--run=" + script
    };

    SqlLine.Status status = client.begin(arguments, InputStream.nullInputStream(), false);

    assertThat(out.toString(UTF_8))
        .contains("'sales.eu','order_lines','TABLE'", "'VECTOR(2)'", "'items_pkey'", "'by_name'")
        .contains("'1','Kettle','[1.0, 2.0]'\n'3','Stove'")
        .doesNotContain("Error", "Exception");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
  }
}
