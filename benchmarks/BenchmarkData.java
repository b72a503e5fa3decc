import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.lance.Dataset;

/** TPC-H at one scale as plain Lance tables and as Parquet files, with a connection to each. */
final class BenchmarkData implements AutoCloseable {
  final Path folder;
  final double scale;
  final Connection lance;
  final Connection duckDb;
  final BufferAllocator allocator;

  BenchmarkData(Path folder, double scale) throws IOException, SQLException {
    this.scale = scale;
    this.folder = Files.createDirectories(folder);
    lance = DriverManager.getConnection("jdbc:lance:" + folder);
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    allocator = new RootAllocator();
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      if (!has(name)) {
        writeParquet(table);
        writeLance(name, uri(name), "2.1");
      }
      rows(duckDb, "CREATE VIEW " + name + " AS FROM " + quoted(name + ".parquet"));
    }
  }

  /** Runs a statement and returns its rows, if it has any. */
  static List<List<Object>> rows(Connection connection, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
          List<Object> row = new ArrayList<>();
          for (int column = 1; column <= width; column++) {
            row.add(result.getObject(column));
          }
          rows.add(row);
        }
      }
    }
    return rows;
  }

  boolean has(String table) {
    return Files.exists(folder.resolve(table + ".lance/_versions"));
  }

  String uri(String table) {
    return folder.resolve(table + ".lance").toString();
  }

  Dataset open(String table) {
    return Dataset.open().allocator(allocator).uri(uri(table)).build();
  }

  private String quoted(String file) {
    return "'" + folder.resolve(file).toString().replace("'", "''") + "'";
  }

  private <E extends TpchEntity> void writeParquet(TpchTable<E> table)
      throws IOException, SQLException {
    Path text = folder.resolve("generated.tbl");
    try (BufferedWriter writer = Files.newBufferedWriter(text)) {
      for (E row : table.createGenerator(scale, 1, 1)) {
        String line = row.toLine();
        writer.append(line, 0, line.length() - 1).append('\n');
      }
    }
    String columns =
        table.getColumns().stream()
            .map(BenchmarkData::declaration)
            .collect(Collectors.joining(", "));
    rows(
        duckDb,
        "COPY (FROM read_csv(%s, delim = '|', header = false, columns = {%s})) TO %s"
            .formatted(
                quoted("generated.tbl"), columns, quoted(table.getTableName() + ".parquet")));
    Files.delete(text);
  }

  private static String declaration(TpchColumn<?> column) {
    String base = column.getType().getBase().name();
    String type = base.replace("IDENTIFIER", "BIGINT").replace("DOUBLE", "DECIMAL(15,2)");
    return column.getColumnName() + ": '" + type + "'";
  }

  void writeLance(String name, String uri, String fileVersion) throws SQLException {
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery("FROM " + quoted(name + ".parquet"))) {
      Object reader = result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, 65_536);
      Dataset.write()
          .allocator(allocator)
          .reader((ArrowReader) reader)
          .uri(uri)
          .dataStorageVersion(fileVersion)
          .execute()
          .close();
    }
  }

  @Override
  public void close() throws SQLException {
    try (lance;
        duckDb) {
      allocator.close();
    }
  }
}
