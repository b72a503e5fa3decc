package io.lancejdbc.packaging;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Makes the calls of DBeaver's generic driver, and prints what its user would see. The arguments
 * are the jar, a URL, and perhaps {@code reads} for a catalog that already has the script's tables.
 */
public final class DbeaverReplay {
  public static final String SCRIPT =
      """
      CREATE SCHEMA sales;
      CREATE SCHEMA sales.eu;
      CREATE TABLE sales.eu.order_lines (id BIGINT PRIMARY KEY, "order" VARCHAR);
      CREATE TABLE sales.eu."order-lines" (other INT);
      INSERT INTO sales.eu.order_lines SELECT n, 'o' || n FROM range(300) t(n);
      INSERT INTO sales.eu.order_lines SELECT n, 'o' || n FROM range(300, 450) t(n);
      CREATE TABLE "no key" (note VARCHAR, score REAL, price DECIMAL(9,2), day DATE, opens TIME,
        seen TIMESTAMP, sold TIMESTAMPTZ, embedding VECTOR(2), tags VARCHAR[],
        size STRUCT(w INT, h DOUBLE), parts STRUCT(n INT, s VARCHAR)[]);
      INSERT INTO "no key" VALUES (NULL, 0.1, 9.5, '2030-01-31', '10:15:30',
        '2030-01-31 10:15:30.123456', '2030-01-31 10:15:30.123456Z', [0.1, 0.7], ['a', NULL],
        ROW(1, 0.3), [ROW(1, 'x'), ROW(2, NULL)]);
      INSERT INTO "no key" (note) VALUES ('other')
      """;
  private static final String CAPABILITIES =
      "get(Database|Driver)(Product)?(Name|Version)|get\\w+(Term|Functions|String|Escape|Separator)"
          + "|getSQL\\w+|getExtraNameCharacters|isCatalogAtStart|supports\\w+|stores\\w+";

  private DbeaverReplay() {}

  public static void main(String[] args) throws Exception {
    ClassLoader loader = new URLClassLoader(new URL[] {Path.of(args[0]).toUri().toURL()});
    Driver driver =
        (Driver) loader.loadClass("io.lancejdbc.LanceDriver").getConstructor().newInstance();
    try (Connection editor = connect(driver, args[1]);
        Connection navigator = connect(driver, args[1])) {
      boolean writes = args.length == 2;
      for (String sql : writes ? SCRIPT.split(";", -1) : new String[0]) {
        try (Statement statement = editor.createStatement()) {
          statement.execute(sql);
        }
      }
      browse(navigator);
      page(editor);
      if (writes) {
        editByKey(editor, navigator);
        editByAllColumns(editor);
      }
      for (List<Object> row : new DbeaverGrid(editor, "main", "no key").page(0)) {
        print("row", DbeaverGrid.show(row));
      }
      cancel(editor);
    }
  }

  static List<String> column(ResultSet rows, String label) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(label));
      }
      return values;
    }
  }

  private static Connection connect(Driver driver, String url) throws SQLException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(driver.getClass().getClassLoader());
    Connection connection = driver.connect(url, new Properties());
    thread.setContextClassLoader(usual);
    connection.setAutoCommit(true);
    connection.setTransactionIsolation(connection.getTransactionIsolation());
    return connection;
  }

  private static void browse(Connection connection) throws Exception {
    DatabaseMetaData metadata = connection.getMetaData();
    for (Method method : DatabaseMetaData.class.getMethods()) {
      if (method.getParameterCount() == 0 && method.getName().matches(CAPABILITIES)) {
        method.invoke(metadata);
      }
    }
    print("knows REAL", column(metadata.getTypeInfo(), "TYPE_NAME").contains("REAL"));
    print("catalogs", column(metadata.getCatalogs(), "TABLE_CAT"));
    print("current", connection.getCatalog() + " " + connection.getSchema());
    for (String schema : column(metadata.getSchemas(), "TABLE_SCHEM")) {
      print(
          "tables of " + schema, column(metadata.getTables(null, schema, "%", null), "TABLE_NAME"));
      column(metadata.getColumns(null, schema, "%", "%"), "COLUMN_NAME");
      column(metadata.getPrimaryKeys(null, schema, "%"), "COLUMN_NAME");
      column(metadata.getIndexInfo(null, schema, "%", false, true), "INDEX_NAME");
      column(metadata.getImportedKeys(null, schema, "%"), "FK_NAME");
    }
  }

  private static void page(Connection editor) throws SQLException {
    DbeaverGrid grid = new DbeaverGrid(editor, "sales.eu", "order_lines");
    Set<List<Object>> seen = new HashSet<>();
    for (int number = 0; number < 3; number++) {
      seen.addAll(grid.page(number));
      print("distinct rows", seen.size());
    }
  }

  private static void editByKey(Connection editor, Connection other) throws SQLException {
    DbeaverGrid grid = new DbeaverGrid(editor, "sales.eu", "order_lines");
    DbeaverGrid elsewhere = new DbeaverGrid(other, "sales.eu", "order_lines");
    List<Object> first = grid.page(0).get(0);
    editor.setAutoCommit(false);
    print("edited by key", grid.edit(first, "order", "dropped"));
    editor.rollback();
    print("after rollback", grid.page(0).get(0));
    grid.edit(first, "order", "kept");
    print(
        "before commit",
        grid.page(2).get(49) + " here, " + elsewhere.page(0).get(0) + " elsewhere");
    editor.commit();
    editor.setAutoCommit(true);
    print("after commit", elsewhere.page(2).get(49));
  }

  private static void editByAllColumns(Connection editor) throws SQLException {
    DbeaverGrid grid = new DbeaverGrid(editor, "main", "no key");
    List<Object> row = grid.page(0).get(0);
    print("edited by all columns", grid.edit(row, "note", "new"));
    print("edited a vector", grid.edit(grid.page(0).get(0), "embedding", row.get(7)));
    print("edited a struct", grid.edit(grid.page(0).get(1), "size", row.get(9)));
  }

  private static void cancel(Connection editor) throws Exception {
    try (Statement statement = editor.createStatement()) {
      FutureTask<Boolean> query =
          new FutureTask<>(
              () -> statement.execute("SELECT max(n % 7) FROM range(9000000000000) t(n)"));
      new Thread(query).start();
      while (!query.isDone()) {
        statement.cancel();
        Thread.sleep(20);
      }
      query.get();
    } catch (ExecutionException e) {
      print("cancelled", ((SQLException) e.getCause()).getSQLState());
    }
    print("valid", editor.isValid(10));
  }

  private static void print(String step, Object seen) {
    System.out.println(step + ": " + seen);
  }
}
