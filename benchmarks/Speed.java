import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
      if (parts.isEmpty() || parts.contains("updated")) {
        UpdatedTimes.run(data);
      }
      if (parts.isEmpty() || parts.contains("types")) {
        TypeTimes.run(data);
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
      if (parts.isEmpty() || parts.contains("commits")) {
        CommitTimes.run(data.folder);
      }
      if (parts.isEmpty() || parts.contains("orders")) {
        OrderTimes.run(data.folder);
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
      if (parts.isEmpty() || parts.contains("wide")) {
        WideRowsMemory.run(data);
      }
    }
  }

  /** Runs another JVM on this class path, with this one's output. */
  static void runJava(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(List.of(arguments) + " failed");
    }
  }
}
