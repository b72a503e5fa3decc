import java.io.IOException;
import java.nio.file.Path;

/** Times TPC-H at scale 10 within a small memory limit, against DuckDB and against scale 1. */
final class ScaleTimes {
  private static final int SCALE = 10;
  private static final int ROUNDS = 2;

  private ScaleTimes() {}

  static void runInSmallHeap(BenchmarkData data) throws IOException, InterruptedException {
    Speed.runJava("-Xmx2g", "ScaleTimes", data.folder.toString());
  }

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    try (BenchmarkData small = new BenchmarkData(folder, 1);
        BenchmarkData large = new BenchmarkData(folder.resolve("scale-" + SCALE), SCALE)) {
      double smallSum = 0;
      for (String sql : QueryTimes.tpchQueries("").values()) {
        smallSum += QueryTimes.race(small, sql, QueryTimes.ROUNDS).ours();
      }
      BenchmarkData.rows(large.lance, "SET memory_limit = '1GB'");
      String name = "TPC-H at scale " + SCALE;
      String sumName = "**" + name + ", sum**";
      Race sum = QueryTimes.race(large, QueryTimes.tpchQueries(name + ", Q"), sumName, ROUNDS);
      new Race(sum.ours(), smallSum).print(sumName, "Driver at scale 1");
    }
  }
}
