import com.google.common.base.Joiner;
import com.google.common.io.Closer;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** TPC-DS at scale 1 as plain Lance tables and as Parquet files, with a connection to each. */
final class TpcdsData implements AutoCloseable {
  private static final Joiner LINE = Joiner.on('|').useForNull("");

  final Connection lance;
  final Connection duckDb;
  private final Path folder;

  TpcdsData(Path folder) throws IOException, SQLException {
    this.folder = Files.createDirectories(folder);
    lance = DriverManager.getConnection("jdbc:lance:" + folder);
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    BenchmarkData.rows(duckDb, "SET integer_division = true");
    for (Table table : Table.getBaseTables()) {
      if (table == Table.DBGEN_VERSION || table.isChild()) {
        continue;
      }
      List<Table> family = table.hasChild() ? List.of(table, table.getChild()) : List.of(table);
      if (!family.stream().allMatch(each -> Files.exists(file(each, ".parquet")))) {
        generate(family);
      }
      for (Table each : family) {
        String source = quoted(file(each, ".parquet"));
        BenchmarkData.rows(
            lance,
            "CREATE TABLE IF NOT EXISTS %s AS SELECT * FROM read_parquet(%s)"
                .formatted(each.getName(), source));
        BenchmarkData.rows(duckDb, "CREATE VIEW " + each.getName() + " AS FROM " + source);
      }
    }
  }

  /** Writes a table, and with a table of sales its returns, which the same pass yields. */
  private void generate(List<Table> family) throws IOException, SQLException {
    Session session = Session.getDefaultSession().withScale(1);
    try (Closer closer = Closer.create()) {
      List<Writer> writers = new ArrayList<>();
      for (Table table : family) {
        writers.add(closer.register(Files.newBufferedWriter(file(table, ".dat"))));
      }
      for (List<List<String>> rows : Results.constructResults(family.get(0), session)) {
        for (int i = 0; i < rows.size(); i++) {
          LINE.appendTo(writers.get(i), rows.get(i)).append('\n');
        }
      }
    }
    for (Table table : family) {
      String columns =
          Stream.of(table.getColumns())
              .map(TpcdsData::declaration)
              .collect(Collectors.joining(", "));
      BenchmarkData.rows(
          duckDb,
          "COPY (FROM read_csv(%s, delim = '|', header = false, columns = {%s})) TO %s"
              .formatted(quoted(file(table, ".dat")), columns, quoted(file(table, ".parquet"))));
      Files.delete(file(table, ".dat"));
    }
  }

  private Path file(Table table, String suffix) {
    return folder.resolve(table.getName() + suffix);
  }

  private static String declaration(Column column) {
    ColumnType type = column.getType();
    String name =
        switch (type.getBase()) {
          case IDENTIFIER -> "BIGINT";
          case CHAR -> "VARCHAR";
          case DECIMAL ->
              "DECIMAL("
                  + type.getPrecision().orElseThrow()
                  + ","
                  + type.getScale().orElseThrow()
                  + ")";
          default -> type.getBase().name();
        };
    return column.getName() + ": '" + name + "'";
  }

  private static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  @Override
  public void close() throws SQLException {
    try (lance) {
      duckDb.close();
    }
  }
}
