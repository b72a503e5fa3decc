import java.nio.file.Path;
import java.util.List;

/** Runs the driver and its peers side by side. {@code benchmarks/run} starts it. */
final class Speed {
  private Speed() {}

  public static void main(String[] args) throws Exception {
    List<String> parts = List.of(args).subList(1, args.length);
    System.out.println("| Work | Driver, ms | Peer | Peer, ms | Ratio |\n|---|--:|---|--:|--:|");
    try (BenchmarkData data = new BenchmarkData(Path.of(args[0]).toAbsolutePath(), 1)) {
      if (parts.isEmpty() || parts.contains("tpch")) {
        QueryTimes.tpch(data);
      }
      if (parts.isEmpty() || parts.contains("shapes")) {
        QueryTimes.shapes(data);
      }
      if (parts.isEmpty() || parts.contains("scale")) {
        ScaleTimes.runInSmallHeap(data);
      }
      if (parts.isEmpty() || parts.contains("reads")) {
        new ReadTimes(data).run();
        ListingTimes.compare(data);
      }
      if (parts.isEmpty() || parts.contains("writes")) {
        new WriteTimes(data).run();
      }
      if (parts.isEmpty() || parts.contains("tpcds")) {
        TpcdsTimes.run(data.folder.resolve("tpcds"));
      }
      if (parts.isEmpty() || parts.contains("cancel")) {
        CancelTimes.run(data);
      }
      if (parts.isEmpty() || parts.contains("limits")) {
        LimitTimes.run();
      }
      if (parts.isEmpty() || parts.contains("start")) {
        FirstRow.compare(data);
      }
      if (parts.isEmpty() || parts.contains("remote")) {
        RemoteRequests.count(data);
      }
    }
  }
}
