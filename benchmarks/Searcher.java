import java.util.List;
import java.util.concurrent.Callable;

/** One engine of the search benchmark. Its tables are {@code vectors} and {@code texts}. */
interface Searcher {
  /** The rows of one search, and how long it took. */
  record Answer(List<Integer> ids, double millis) {
    static Answer timed(Callable<List<Integer>> search) throws Exception {
      long start = System.nanoTime();
      List<Integer> ids = search.call();
      return new Answer(ids, (System.nanoTime() - start) / 1e6);
    }
  }

  String name();

  /** Finds the nearest rows by cosine in the latest version, in so many partitions of the index. */
  Answer nearest(float[] query, boolean filtered, int probes) throws Exception;

  /** Finds the best rows that have any of some words, in the latest version. */
  Answer matching(String words, boolean filtered) throws Exception;
}
