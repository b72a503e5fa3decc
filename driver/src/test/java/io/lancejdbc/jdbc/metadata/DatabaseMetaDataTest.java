package io.lancejdbc.jdbc.metadata;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Defaults;
import com.google.common.base.Splitter;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.index.IndexType;

final class DatabaseMetaDataTest {
  @TempDir static Path root;
  private Connection connection;
  private DatabaseMetaData metadata;

  @BeforeAll
  static void createTables() {
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      sdk.createSchema("s_1");
      sdk.createSchema("sx1");
      sdk.createTable("s_1", "a_b");
      sdk.createTable("s_1", "axb");
      sdk.createTable("sx1", "a_b");
    }
    Schema keyed =
        new Schema(
            List.of(
                field("shop", false, Map.of("lance-schema:unenforced-primary-key", "true")),
                field("id", false, Map.of("lance-schema:unenforced-primary-key", "true")),
                field("qty", true, Map.of("comment", "Units sold"))),
            Map.of("comment", "One row a sale"));
    LanceTables.write(
        root.resolve("sales.lance"), keyed, List.of(row(1, 1, 5)), LanceTables.Layout.DEFAULT);
    LanceTables.index(root.resolve("sales.lance"), "qty", IndexType.BTREE);
    List<TableColumn> columns = new ArrayList<>();
    for (DataType type :
        List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.BIGINT,
            DataType.REAL,
            DataType.decimal(9, 2),
            DataType.VARCHAR,
            DataType.JSON,
            DataType.VARBINARY,
            DataType.DATE,
            DataType.TIME,
            DataType.timestamp(9),
            DataType.TIMESTAMPTZ,
            DataType.INTERVAL,
            DataType.NULL,
            DataType.vector(3, 32),
            DataType.array(DataType.VARCHAR),
            DataType.struct(List.of(new StructField("a", DataType.INTEGER))),
            DataType.map(DataType.VARCHAR, DataType.INTEGER))) {
      columns.add(column("c" + columns.size(), type));
    }
    LanceTables.write(root.resolve("types.lance"), columns, List.of());
  }

  private static Field field(String name, boolean nullable, Map<String, String> metadata) {
    return new Field(
        name, new FieldType(nullable, new ArrowType.Int(32, true), null, metadata), null);
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(root);
    metadata = connection.getMetaData();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private List<String> tables(String catalog, String schema, String table, String... types)
      throws SQLException {
    return Listings.of(
        metadata.getTables(catalog, schema, table, types), "TABLE_SCHEM", "TABLE_NAME");
  }

  @Test
  void everyMethodAnswersWithThePrescribedNumberOfColumns() throws Exception {
    Map<String, Integer> widths = new TreeMap<>();
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object[] arguments =
          Arrays.stream(method.getParameterTypes()).map(Defaults::defaultValue).toArray();
      Object answer = method.invoke(metadata, arguments);
      assertThat(answer).as(method.getName()).isNotNull();
      if (answer instanceof ResultSet result) {
        widths.put(
            method.getName().substring("get".length()), result.getMetaData().getColumnCount());
        Sql.rows(result);
      }
    }
    assertThat(widths)
        .hasToString(
            "{Attributes=21, BestRowIdentifier=8, Catalogs=1, ClientInfoProperties=4,"
                + " ColumnPrivileges=8, Columns=24, CrossReference=14, ExportedKeys=14,"
                + " FunctionColumns=17, Functions=6, ImportedKeys=14, IndexInfo=13, PrimaryKeys=6,"
                + " ProcedureColumns=20, Procedures=9, PseudoColumns=12, Schemas=2, SuperTables=4,"
                + " SuperTypes=6, TablePrivileges=7, TableTypes=1, Tables=10, TypeInfo=18, UDTs=7,"
                + " VersionColumns=8}");
  }

  @Test
  void patternsHaveWildcardsAndEscapes() throws SQLException {
    assertThat(tables(null, "s_1", "a_b")).containsExactly("s_1 a_b", "s_1 axb", "sx1 a_b");
    assertThat(tables("", "s\\_1", "a\\_b", "VIEW", "TABLE")).containsExactly("s_1 a_b");
    assertThat(tables(null, "main", "%l%s")).containsExactly("main sales");
    assertThat(Listings.of(metadata.getSchemas(null, "s%"), "TABLE_SCHEM"))
        .containsExactly("s_1", "sx1");
    assertThat(Listings.of(metadata.getColumns(null, "s\\_1", "a%", "l_bel"), "TABLE_NAME"))
        .containsExactly("a_b", "axb");
  }

  @Test
  void aSearchForWhatIsNotThereIsEmpty() throws SQLException {
    assertThat(tables("other", null, null)).isEmpty();
    assertThat(tables(null, null, null, "VIEW")).isEmpty();
    for (String name : List.of("", "missing", "SALES", "a$b", "\"", "..", "sale.", "\\%")) {
      assertThat(tables(null, name, null)).as(name).isEmpty();
      assertThat(tables(null, null, name)).as(name).isEmpty();
      assertThat(Sql.rows(metadata.getColumns(null, "main", name, null))).as(name).isEmpty();
      assertThat(Sql.rows(metadata.getPrimaryKeys(null, name, "sales"))).as(name).isEmpty();
    }
  }

  @Test
  void columnsHaveTheirPositionsNullabilityAndComments() throws SQLException {
    assertThat(
            Listings.of(
                metadata.getColumns(null, null, "sales", null),
                "ORDINAL_POSITION",
                "COLUMN_NAME",
                "NULLABLE",
                "IS_NULLABLE",
                "REMARKS"))
        .containsExactly("1 shop 0 NO null", "2 id 0 NO null", "3 qty 1 YES Units sold");
    assertThat(
            Listings.of(
                metadata.getColumns(null, null, "types", "c4"),
                "ORDINAL_POSITION",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS"))
        .containsExactly("5 9 2");
    assertThat(Listings.of(metadata.getTables(null, "main", null, null), "TABLE_TYPE", "REMARKS"))
        .containsExactly("TABLE One row a sale", "TABLE null");
  }

  @Test
  void columnsResultsAndTypeInfoAgreeOnEveryType() throws SQLException {
    List<String> inResult = new ArrayList<>();
    try (PreparedStatement query = connection.prepareStatement("SELECT * FROM types")) {
      ResultSetMetaData result = query.getMetaData();
      for (int i = 1; i <= result.getColumnCount(); i++) {
        inResult.add(result.getColumnTypeName(i) + " " + result.getColumnType(i));
      }
    }
    assertThat(
            Listings.of(metadata.getColumns(null, "main", "types", null), "TYPE_NAME", "DATA_TYPE"))
        .isEqualTo(inResult);
    assertThat(Listings.of(metadata.getTypeInfo(), "TYPE_NAME", "DATA_TYPE"))
        .containsAll(inResult.subList(0, 13));
    assertThat(Listings.of(metadata.getTypeInfo(), "DATA_TYPE").stream().map(Integer::valueOf))
        .isSorted();
  }

  @Test
  void keysAndIndexesAreFoundByExactNameOrForAWholeSchema() throws SQLException {
    for (String table : List.of("sales", "%")) {
      assertThat(
              Listings.of(metadata.getPrimaryKeys(null, "main", table), "COLUMN_NAME", "KEY_SEQ"))
          .containsExactly("id 2", "shop 1");
      assertThat(
              Listings.of(
                  metadata.getIndexInfo(null, "main", table, false, true),
                  "INDEX_NAME",
                  "COLUMN_NAME",
                  "NON_UNIQUE"))
          .containsExactly("sales_pkey shop false", "sales_pkey id false", "qty_idx qty true");
    }
    assertThat(Sql.rows(metadata.getPrimaryKeys(null, "main", "sale_"))).isEmpty();
    assertThat(Sql.rows(metadata.getIndexInfo(null, "main", "sales", true, true))).hasSize(2);
    int scope = DatabaseMetaData.bestRowTemporary;
    assertThat(
            Listings.of(
                metadata.getBestRowIdentifier(null, "main", "sales", scope, true), "COLUMN_NAME"))
        .containsExactly("shop", "id");
    assertThat(
            Listings.of(
                metadata.getBestRowIdentifier(null, "main", "types", scope, true), "COLUMN_NAME"))
        .containsExactly("_rowid");
  }

  @Test
  void pseudoColumnsCanBeSelected() throws SQLException {
    List<String> names =
        Listings.of(metadata.getPseudoColumns(null, "main", "sales", null), "COLUMN_NAME");
    assertThat(names).containsExactly("_fragid", "_rowaddr", "_rowid");
    assertThat(Sql.rows(connection, "SELECT " + String.join(",", names) + " FROM sales"))
        .containsExactly(List.of("0", "0", "0"));
  }

  @Test
  void functionsOfEveryKindAreListed() throws SQLException {
    assertThat(Listings.of(metadata.getFunctions(null, null, null), "FUNCTION_NAME"))
        .contains("abs", "l2_distance", "sum", "row_number", "generate_series")
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(Listings.of(metadata.getFunctions(null, null, "row\\_n%"), "FUNCTION_NAME"))
        .containsExactly("row_number");
    assertThat(Splitter.on(',').split(metadata.getNumericFunctions())).contains("ABS");
    assertThat(Splitter.on(',').split(metadata.getStringFunctions())).contains("LOWER");
    assertThat(Splitter.on(',').split(metadata.getTimeDateFunctions())).contains("DATE_TRUNC");
  }

  @Test
  void keywordsAreThoseThatTheStandardLacks() throws SQLException {
    assertThat(Splitter.on(',').split(metadata.getSQLKeywords()))
        .contains("LIMIT")
        .doesNotContain("SELECT", "VALUE");
  }

  @Test
  void claimsMatchTheDriver() throws SQLException {
    Driver driver = DriverManager.getDriver(metadata.getURL());
    assertThat(metadata.getDriverVersion())
        .startsWith(driver.getMajorVersion() + "." + driver.getMinorVersion());
    assertThat(metadata.getConnection()).isSameAs(connection);
    assertThat(metadata.getDefaultTransactionIsolation())
        .isEqualTo(connection.getTransactionIsolation());
    assertThat(metadata.getResultSetHoldability()).isEqualTo(connection.getHoldability());
    assertThat(metadata.supportsConvert(Types.VARCHAR, Types.DATE)).isTrue();
    assertThat(metadata.supportsConvert(Types.DATE, Types.BOOLEAN)).isFalse();
    assertThat(metadata.usesLocalFiles()).isTrue();
    connection.close();
    assertFails("08003", metadata::getSchemas);
  }
}
