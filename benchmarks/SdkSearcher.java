import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.index.DistanceType;
import org.lance.ipc.FullTextQuery;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.Query;
import org.lance.ipc.ScanOptions;

/** Searches the driver's tables with the bare SDK, which keeps them open. */
final class SdkSearcher implements Searcher, AutoCloseable {
  private final Dataset vectors;
  private final Dataset texts;

  SdkSearcher(Path catalog, BufferAllocator allocator) {
    vectors = open(catalog.resolve("vectors.lance"), allocator);
    texts = open(catalog.resolve("texts.lance"), allocator);
  }

  private static Dataset open(Path table, BufferAllocator allocator) {
    return Dataset.open().allocator(allocator).uri(table.toString()).build();
  }

  @Override
  public String name() {
    return "SDK";
  }

  @Override
  public Answer nearest(float[] query, boolean filtered, int probes) throws Exception {
    Query nearest =
        new Query.Builder()
            .setColumn("v")
            .setKey(query)
            .setK(SearchData.K)
            .setDistanceType(DistanceType.Cosine)
            .setNprobes(probes)
            .build();
    return run(vectors, new ScanOptions.Builder().nearest(nearest), "_distance", filtered);
  }

  @Override
  public Answer matching(String words, boolean filtered) throws Exception {
    ScanOptions.Builder search =
        new ScanOptions.Builder()
            .fullTextQuery(FullTextQuery.match(words, "body"))
            .limit(SearchData.K);
    return run(texts, search, "_score", filtered);
  }

  private static Answer run(
      Dataset table, ScanOptions.Builder search, String score, boolean filtered) throws Exception {
    search.columns(List.of("id", score)).prefilter(true);
    if (filtered) {
      search.filter(SearchData.FILTER);
    }
    return Answer.timed(
        () -> {
          if (table.latestVersion() != table.version()) {
            table.checkoutLatest();
          }
          List<Integer> ids = new ArrayList<>();
          try (LanceScanner scanner = table.newScan(search.build());
              ArrowReader reader = scanner.scanBatches()) {
            while (reader.loadNextBatch()) {
              IntVector found = (IntVector) reader.getVectorSchemaRoot().getVector("id");
              for (int row = 0; row < found.getValueCount(); row++) {
                ids.add(found.get(row));
              }
            }
          }
          return ids;
        });
  }

  @Override
  public void close() {
    try (vectors) {
      texts.close();
    }
  }
}
