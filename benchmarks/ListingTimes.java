import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.Stream;

/** Times {@code getTables} over many tables, with and without the column that must open each. */
final class ListingTimes {
  private static final int TABLES = 1_000;
  private static final int ROUNDS = 3;

  private ListingTimes() {}

  static void compare(BenchmarkData data) throws Exception {
    try (Connection many = DriverManager.getConnection("jdbc:lance:" + manyTables(data))) {
      Race.run(ROUNDS, () -> list(many, "TABLE_NAME"), () -> list(many, "REMARKS"))
          .print("`getTables` over 1,000 tables", "with `REMARKS`");
    }
  }

  /** Reads one column of each row of {@code getTables}, and returns the number of rows. */
  static long list(Connection connection, String column) throws SQLException {
    long count = 0;
    try (ResultSet tables = connection.getMetaData().getTables(null, "main", "%", null)) {
      for (; tables.next(); count++) {
        tables.getString(column);
      }
    }
    return count;
  }

  private static Path manyTables(BenchmarkData data) throws IOException {
    Path catalog = Files.createDirectories(data.folder.resolve("many"));
    Path source = Path.of(data.uri("region"));
    for (int number = 0; number < TABLES; number++) {
      Path copy = catalog.resolve("t" + number + ".lance");
      if (Files.notExists(copy)) {
        try (Stream<Path> files = Files.walk(source)) {
          for (Path file : files.toList()) {
            Files.copy(file, copy.resolve(source.relativize(file)));
          }
        }
      }
    }
    return catalog;
  }
}
