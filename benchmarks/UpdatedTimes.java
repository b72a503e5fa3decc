import io.trino.tpch.TpchTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times TPC-H after 1% of each table's rows are updated, against fresh tables. */
final class UpdatedTimes {
  private static final int ROUNDS = 3;

  /** Scatters the rows, as updates by key do. */
  private static final String ONE_IN_100 = "_rowaddr % 4294967296 * 48271 % 2147483647 % 100 = 0";

  private UpdatedTimes() {}

  static void run(BenchmarkData data) throws Exception {
    Map<String, Race> sums = new LinkedHashMap<>();
    for (String version : List.of("2.1", "2.0", "2.2")) {
      try (Connection updated = connect(data, version, true);
          Connection fresh = connect(data, version, false)) {
        Race sum = new Race(0, 0);
        for (Map.Entry<String, String> query : QueryTimes.tpchQueries("Q").entrySet()) {
          Race race =
              Race.run(
                  // The first tables also warm the compiler up.
                  sums.isEmpty() ? ROUNDS + 1 : ROUNDS,
                  () -> BenchmarkData.rows(updated, query.getValue()),
                  () -> BenchmarkData.rows(fresh, query.getValue()));
          race.print("TPC-H " + query.getKey() + ", 1% updated, " + version, "Fresh");
          sum = sum.plus(race);
        }
        sums.put(version, sum);
      }
    }
    sums.forEach(
        (version, sum) -> sum.print("**TPC-H, 1% updated, " + version + ", sum**", "Fresh"));
    for (String version : List.of("2.0", "2.2")) {
      new Race(sums.get(version).theirs(), sums.get("2.1").theirs())
          .print("**TPC-H, fresh, " + version + ", sum**", "Fresh, 2.1");
    }
  }

  /** The update keeps the values, so that the answers can be compared. */
  private static Connection connect(BenchmarkData data, String version, boolean updated)
      throws Exception {
    Path folder =
        Files.createDirectories(data.folder.resolve((updated ? "updated-" : "fresh-") + version));
    Connection connection = DriverManager.getConnection("jdbc:lance:" + folder);
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      Path dataset = folder.resolve(name + ".lance");
      if (!Files.exists(dataset.resolve("_versions"))) {
        data.writeLance(name, dataset.toString(), version);
      }
      if (updated && !Files.exists(dataset.resolve("_deletions"))) {
        String comment = table.getColumns().get(table.getColumns().size() - 1).getColumnName();
        BenchmarkData.rows(
            connection,
            "UPDATE %s SET %s = %s || '' WHERE %s".formatted(name, comment, comment, ONE_IN_100));
      }
    }
    return connection;
  }
}
