import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Measures how far scans of rows of 100 KB raise the resident size of a process. Linux only. */
final class WideRowsMemory {
  private static final int ROWS = 8_000;
  private static final List<String> QUERIES =
      List.of(
          "SELECT id FROM wide WHERE body = 'x'",
          "SELECT sum(octet_length(body)) FROM wide",
          "SELECT * FROM wide");

  private WideRowsMemory() {}

  /** Each query has a process of its own, so that it finds no memory that another has freed. */
  static void run(BenchmarkData data) throws IOException, InterruptedException, SQLException {
    if (!data.has("wide")) {
      BenchmarkData.rows(
          data.lance,
          "CREATE TABLE wide AS SELECT i AS id, repeat(md5(i::VARCHAR), 3200) AS body FROM range(%d) r(i)"
              .formatted(Math.round(ROWS * data.scale)));
      BenchmarkData.rows(data.lance, "DELETE FROM wide WHERE id = 5");
    }
    System.out.println(
        "\n| Scan of 820 MB in rows of 100 KB, heap of 256 MB | Memory added, MB |\n|---|--:|");
    for (String sql : QUERIES) {
      Speed.runJava("-Xmx256m", "WideRowsMemory", data.folder.toString(), sql);
    }
  }

  public static void main(String[] args) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:" + args[0]);
        Statement statement = connection.createStatement()) {
      BenchmarkData.rows(connection, "SELECT id FROM wide LIMIT 1");
      // This resets the peak.
      Files.writeString(Path.of("/proc/self/clear_refs"), "5");
      long before = megabytes("VmRSS");
      try (ResultSet rows = statement.executeQuery(args[1])) {
        while (rows.next()) {
          rows.getString(rows.getMetaData().getColumnCount());
        }
      }
      System.out.println("| `" + args[1] + "` | " + (megabytes("VmHWM") - before) + " |");
    }
  }

  private static long megabytes(String figure) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(figure))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }
}
