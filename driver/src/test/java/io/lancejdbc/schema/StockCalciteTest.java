package io.lancejdbc.schema;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The schema factory alone, from a model file under {@code jdbc:calcite:}. */
final class StockCalciteTest {
  private static final LocalDateTime WHOLE = LocalDateTime.parse("2030-05-06T07:08:09.123");

  private static final String AROUND_WRITER =
      "SELECT x FROM t UNION ALL SELECT x FROM writer UNION ALL SELECT x + 10 FROM lake.t";

  @TempDir static Path folder;

  @BeforeAll
  static void createTables() throws IOException {
    Path root = folder.resolve("lake");
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      sdk.createSchema("a");
      sdk.createSchema("a", "b");
      sdk.createTable("a", "b", "t");
      FolderContents.damage(sdk.createTable("damaged"));
    }
    LanceTables.write(
        root.resolve("items.lance"),
        List.of(
            column("id", DataType.INTEGER),
            column("name", DataType.VARCHAR),
            column("price", DataType.decimal(9, 2)),
            column("sold", DataType.DATE),
            column("ok", DataType.BOOLEAN),
            column("score", DataType.REAL),
            column("ts", DataType.TIMESTAMP),
            column("tags", DataType.array(DataType.VARCHAR)),
            column(
                "info",
                DataType.struct(
                    List.of(
                        new StructField("city", DataType.VARCHAR),
                        new StructField("n", DataType.SMALLINT)))),
            column("raw", DataType.VARBINARY),
            column("counts", DataType.map(DataType.VARCHAR, DataType.BIGINT))),
        List.of(
            row(
                1,
                "a",
                new BigDecimal("1.50"),
                LocalDate.of(2030, 1, 1),
                true,
                0.5,
                WHOLE,
                List.of("x", "y"),
                row("Lima", 1),
                new byte[] {1},
                List.of(row("k", 7))),
            row(
                2,
                "bb",
                new BigDecimal("9.50"),
                LocalDate.of(2030, 1, 2),
                false,
                1.5,
                WHOLE.plusNanos(456_000),
                List.of(),
                row("Oslo", 2),
                null,
                null),
            row(3, null, null, null, null, null, null, null, null, null, null)));
  }

  private static Connection connect(String operands) throws IOException, SQLException {
    Path model =
        Files.writeString(
            folder.resolve("model.json"),
            "{version: '1.0', defaultSchema: 'lake', schemas: [{name: 'lake', type: 'custom',"
                + " factory: '"
                + LanceSchemaFactory.class.getName()
                + "', operand: {"
                + operands
                + "}}]}");
    return DriverManager.getConnection("jdbc:calcite:lex=JAVA;model=" + model);
  }

  private static Connection connect() throws IOException, SQLException {
    return connect("url: 'lake'");
  }

  @Test
  void nestedSchemasAreFoundAndOtherTablesStayClosed() throws Exception {
    try (Connection connection = connect()) {
      assertThat(
              Sql.rows(
                  connection, "SELECT t.label, i.name FROM lake.a.b.t t, items i WHERE i.id = 2"))
          .containsExactly(List.of("a/b/t", "bb"));
      assertThat(Sql.value(connection, "SELECT count(*) FROM items")).isEqualTo("3");
      assertThat(Sql.value(connection, "SELECT count(*) FROM items WHERE id > 1")).isEqualTo("2");
      assertThat(Sql.column(connection, "SELECT 7 FROM items")).containsExactly("7", "7", "7");
      assertThat(Sql.value(connection, "SELECT count(*) FROM items, a.b.t")).isEqualTo("3");
    }
  }

  @Test
  void aUuidIsText() throws Exception {
    try (Connection writer = Sql.connect(Files.createDirectory(folder.resolve("ids")))) {
      Sql.execute(writer, "CREATE TABLE t AS SELECT repeat('F', 32)::UUID AS u");
    }
    try (Connection connection = connect("url: 'ids'")) {
      assertThat(Sql.column(connection, "SELECT u FROM t WHERE u > 'a'"))
          .containsExactly("ffffffff-ffff-ffff-ffff-ffffffffffff");
    }
  }

  @Test
  void aRestCatalogIsAUrlToo() throws Exception {
    try (RestServer server = new RestServer(folder.resolve("lake"));
        Connection connection = connect("url: '" + server.url() + "', parent: 'a'")) {
      assertThat(Sql.value(connection, "SELECT * FROM b.t")).isEqualTo("a/b/t");
    }
  }

  @Test
  void valuesArriveInCalcitesOwnForms() throws Exception {
    try (Connection connection = connect()) {
      assertThat(
              Sql.rows(
                  connection,
                  "SELECT id + 1, upper(name), price * 2, sold, ok, score, ts, tags[2],"
                      + " i.info.city, octet_length(raw), counts['k'] FROM items i WHERE id = 1"))
          .containsExactly(
              List.of(
                  "2",
                  "A",
                  "3.00",
                  "2030-01-01",
                  "true",
                  "0.5",
                  "2030-05-06 07:08:09.123",
                  "y",
                  "Lima",
                  "1",
                  "7"));
      assertThat(
              Sql.rows(connection, "SELECT name, sold, ts, tags, raw FROM items WHERE id = 3")
                  .get(0))
          .containsOnlyNulls();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id > 1                                   | [2, 3]
          2 > id                                   | [1]
          id = 1.5                                 | []
          id < 5000000000                          | [1, 2, 3]
          id IN (1, 3)                             | [1, 3]
          id NOT BETWEEN 2 AND 2                   | [1, 3]
          name IN ('a', 'bb')                      | [1, 2]
          name NOT IN ('a', 'c')                   | [2]
          name = 'a' OR name IS NULL               | [1, 3]
          price > 9.495 OR id = 3                  | [2, 3]
          sold >= DATE '2030-01-02'                | [2]
          NOT ok                                   | [2]
          ok IS NOT TRUE                           | [2, 3]
          score > 1 AND id < 3                     | [2]
          name LIKE 'b%' OR id = 1                 | [1, 2]
          CAST(id AS VARCHAR) = '02'               | []
          """)
  void filtersGiveTheRightRows(String filter, String ids) throws Exception {
    try (Connection connection = connect()) {
      assertThat(Sql.column(connection, "SELECT id FROM items WHERE " + filter)).hasToString(ids);
    }
  }

  /**
   * Row 2 has a time that Calcite cannot hold, so a query succeeds only if the scan leaves it out.
   */
  @Test
  void projectionsAndFiltersReachTheScan() throws Exception {
    try (Connection connection = connect()) {
      assertThat(Sql.column(connection, "SELECT id FROM items")).hasSize(3);
      for (String filter :
          List.of(
              "id = 1",
              "name IN ('a', 'z')",
              "price BETWEEN 1 AND 2",
              "sold < DATE '2030-01-02'",
              "ok AND score < 9")) {
        assertThat(Sql.column(connection, "SELECT ts FROM items WHERE " + filter))
            .as(filter)
            .hasSize(1);
      }
      assertThat(Sql.column(connection, "SELECT ts FROM items WHERE id = ?", 1)).hasSize(1);
    }
  }

  @Test
  void timesAreCutToMillisecondsOnlyOnRequest() throws Exception {
    String query = "SELECT id FROM items WHERE ts = TIMESTAMP '2030-05-06 07:08:09.123'";
    try (Connection connection = connect()) {
      assertThatThrownBy(() -> Sql.column(connection, query))
          .hasStackTraceContaining("truncate_times");
    }
    try (Connection connection = connect("url: 'lake', truncate_times: true")) {
      assertThat(Sql.column(connection, query)).containsExactly("1", "2");
    }
  }

  @Test
  void newTablesAndRowsAreSeen(@TempDir Path root) throws Exception {
    SdkCatalog.writeLabel(root.resolve("t.lance"), "first");
    try (Connection connection = connect("url: 'jdbc:lance:" + root + "'");
        PreparedStatement query = connection.prepareStatement("SELECT label FROM t")) {
      assertThat(Sql.rows(query.executeQuery())).hasSize(1);
      LanceTables.append(root.resolve("t.lance"), SdkCatalog.LABEL, List.of(row("second")));
      SdkCatalog.writeLabel(root.resolve("u.lance"), "new");
      assertThat(Sql.rows(query.executeQuery())).hasSize(2);
      assertThat(Sql.column(connection, "SELECT label FROM u")).containsExactly("new");
      assertThat(Sql.column(connection, "SELECT label FROM t LIMIT 1")).containsExactly("first");
    }
  }

  @Test
  void aModelWithoutALocationSaysSo() {
    assertThatThrownBy(() -> connect("parent: 'a'")).hasStackTraceContaining("operand url");
  }

  @Test
  void eachNamespaceLevelIsANestedSchema() throws Exception {
    try (Connection connection = connect()) {
      SchemaPlus lake =
          connection.unwrap(CalciteConnection.class).getRootSchema().subSchemas().get("lake");
      SchemaPlus a = lake.subSchemas().get("a");
      SchemaPlus b = a.subSchemas().get("b");
      assertThat(lake.subSchemas().getNames(LikePattern.any())).containsExactly("a");
      assertThat(a.subSchemas().getNames(LikePattern.any())).containsExactly("b");
      assertThat(b.subSchemas().getNames(LikePattern.any())).isEmpty();
      assertThat(a.tables().getNames(LikePattern.any())).isEmpty();
      assertThat(b.tables().getNames(LikePattern.any())).containsExactly("t");
      assertThat(b.getParentSchema().getName()).isEqualTo("a");
      assertThat(a.getParentSchema().getName()).isEqualTo("lake");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStatementReadsOneVersionOfATable(boolean served, @TempDir Path root) throws Exception {
    try (Connection writer = Sql.connect(root)) {
      Sql.execute(writer, "CREATE TABLE t AS SELECT 1 AS x");
      try (RestServer server = new RestServer(root);
          Connection connection =
              connect(
                  served
                      ? "url: '" + server.url() + "', data_access: 'server'"
                      : "url: '" + root + "'")) {
        addWriter(connection, writer, "UPDATE t SET x = x + 1");
        try (PreparedStatement query = connection.prepareStatement(AROUND_WRITER)) {
          assertThat(Sql.rows(query.executeQuery())).containsExactly(List.of("1"), List.of("11"));
          assertThat(Sql.rows(query.executeQuery())).containsExactly(List.of("2"), List.of("12"));
        }
      }
    }
  }

  @Test
  void aTableThatIsReplacedBetweenTwoScansIsAConflict(@TempDir Path root) throws Exception {
    try (Connection writer = Sql.connect(root);
        Connection connection = connect("url: '" + root + "'")) {
      Sql.execute(writer, "CREATE TABLE t AS SELECT 1 AS x");
      addWriter(connection, writer, "DROP TABLE t", "CREATE TABLE t AS SELECT 2 AS x");
      assertThatThrownBy(() -> Sql.column(connection, AROUND_WRITER))
          .hasStackTraceContaining("was replaced");
    }
  }

  /**
   * Adds an empty table {@code writer}, each scan of which runs statements on another connection.
   */
  private static void addWriter(Connection calcite, Connection writer, String... statements)
      throws SQLException {
    class Writer extends AbstractTable implements ScannableTable {
      @Override
      public RelDataType getRowType(RelDataTypeFactory types) {
        return types.builder().add("x", SqlTypeName.INTEGER).build();
      }

      @Override
      public Enumerable<Object[]> scan(DataContext root) {
        return Linq4j.asEnumerable(
            () -> {
              for (String sql : statements) {
                assertThatCode(() -> Sql.execute(writer, sql)).doesNotThrowAnyException();
              }
              return Collections.<Object[]>emptyIterator();
            });
      }
    }
    calcite.unwrap(CalciteConnection.class).getRootSchema().add("writer", new Writer());
  }
}
