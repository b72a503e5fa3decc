package io.lancejdbc.spark;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.RowDataSourceScanExec;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCPartition;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCRDD;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

/** A Spark session and an empty catalog. The jar is in a child loader, as under {@code --jars}. */
abstract class InSpark {
  private static final String DRIVER = "io.lancejdbc.LanceDriver";
  private static final Path JAR = Path.of("../../../target/lance-jdbc-standalone.jar");
  private static ClassLoader loader;
  private static SparkSession root;

  SparkSession spark;
  private Path folder;
  private String url;
  private Connection connection;

  @BeforeAll
  static void startSpark() throws Exception {
    if (loader == null) {
      loader = new URLClassLoader(new URL[] {JAR.toUri().toURL()}, InSpark.class.getClassLoader());
      Thread.currentThread().setContextClassLoader(loader);
      root =
          SparkSession.builder()
              .master("local[2]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.log.level", "WARN")
              .config("spark.sql.shuffle.partitions", 2)
              .config("spark.sql.datetime.java8API.enabled", true)
              .config("spark.sql.session.timeZone", "Asia/Tokyo")
              .config("spark.sql.warehouse.dir", "target/warehouse")
              .getOrCreate();
    }
  }

  @BeforeEach
  void openCatalog(@TempDir Path folder) throws Exception {
    Thread.currentThread().setContextClassLoader(loader);
    this.folder = folder;
    url = "jdbc:lance:" + folder;
    Driver driver = (Driver) loader.loadClass(DRIVER).getConstructor().newInstance();
    connection = driver.connect(url, new Properties());
    spark = root.newSession();
    spark.conf().set("spark.sql.catalog.lake", JDBCTableCatalog.class.getName());
    options().forEach((name, value) -> spark.conf().set("spark.sql.catalog.lake." + name, value));
  }

  @AfterEach
  void closeCatalog() throws SQLException {
    connection.close();
  }

  /** Serves the catalog on loopback until the result is closed, and sends later readers there. */
  AutoCloseable readThroughServer() throws ReflectiveOperationException {
    Class<?> type = loader.loadClass("io.lancejdbc.LanceServer");
    Object server = type.getMethod("start", Path.class, int.class).invoke(null, folder, 0);
    url = "jdbc:lance:" + type.getMethod("uri").invoke(server) + "?data_access=server";
    return (AutoCloseable) server;
  }

  DataFrameReader reader(String table) {
    return spark.read().format("jdbc").options(options()).option("dbtable", table);
  }

  DataFrameWriter<Row> writer(Dataset<Row> rows, String table) {
    return rows.write().format("jdbc").options(options()).option("dbtable", table);
  }

  /** Runs a statement beside Spark, and returns each row as its values joined by spaces. */
  List<String> lance(String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          List<String> values = new ArrayList<>();
          for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            values.add(rows.getString(i));
          }
          lines.add(String.join(" ", values));
        }
      }
    }
    return lines;
  }

  /** Returns the driver's plan for the query that Spark sends for a partition. */
  String lancePlan(Dataset<Row> rows, int partition) throws SQLException {
    var scan = (RowDataSourceScanExec) rows.queryExecution().sparkPlan().collectLeaves().head();
    JDBCRDD source = (JDBCRDD) scan.rdd();
    String query =
        source.generateJdbcQuery(Option.apply((JDBCPartition) source.partitions()[partition]));
    return String.join("\n", lance("EXPLAIN " + query));
  }

  static List<String> lines(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(row -> row.mkString(" ")).toList();
  }

  private Map<String, String> options() {
    return Map.of("url", url, "driver", DRIVER);
  }
}
