import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The vectors, texts and queries of the search benchmark. Like embeddings, the vectors have length
 * 1, form clusters that overlap, and vary in far fewer directions than they have elements.
 */
final class SearchData {
  static final int DIMENSION = 384;
  static final int QUERIES = 50;
  static final int K = 10;

  /** Leaves a tenth of the rows, spread evenly. */
  static final String FILTER = "kind < 10";

  private static final int DIRECTIONS = 32;
  private static final int CLUSTERS = 256;
  private static final int VOCABULARY = 50_000;
  private static final int WORDS = 12;

  final float[][] vectors;
  final float[][] queries = new float[QUERIES][];
  private final float[][] directions = normal(DIRECTIONS, DIMENSION, 1);
  private final float[][] centres = normal(CLUSTERS, DIRECTIONS, 2);
  private final List<Neighbours> neighbours;

  private record Neighbours(List<Integer> all, List<Integer> filtered) {}

  private record Scored(int id, double similarity) {}

  SearchData(int rows) {
    vectors = IntStream.range(0, rows).parallel().mapToObj(this::draw).toArray(float[][]::new);
    for (int query = 0; query < QUERIES; query++) {
      queries[query] = draw(-1 - query);
    }
    neighbours =
        IntStream.range(0, QUERIES).parallel().mapToObj(query -> nearest(queries[query])).toList();
  }

  static int kind(int id) {
    return Math.floorMod(new SplittableRandom(id).split().nextInt(), 100);
  }

  /** Returns words whose frequencies follow Zipf's law. */
  static String text(int id) {
    SplittableRandom random = new SplittableRandom(id);
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < WORDS; i++) {
      text.add("w" + (int) Math.pow(VOCABULARY, random.nextDouble()));
    }
    return text.toString();
  }

  /** Returns two words, of which each is in about one text of a thousand. */
  static String words(int query) {
    return "w" + (600 + query) + " w" + (1_500 + query);
  }

  /** Returns a vector for a row that is added later, which is far from the queries. */
  float[] added(int id) {
    float[] vector = vectors[id % vectors.length].clone();
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] = i % 2 == 0 ? -vector[i] : vector[i];
    }
    return vector;
  }

  /** Returns the share of a query's true neighbours that are among some rows. */
  double recall(int query, boolean filtered, List<Integer> ids) {
    List<Integer> truth = filtered ? neighbours.get(query).filtered() : neighbours.get(query).all();
    return truth.stream().filter(ids::contains).count() / (double) K;
  }

  private static float[][] normal(int count, int size, long seed) {
    SplittableRandom random = new SplittableRandom(Long.MIN_VALUE + seed);
    float[][] rows = new float[count][size];
    for (float[] row : rows) {
      for (int i = 0; i < size; i++) {
        row[i] = (float) random.nextGaussian();
      }
    }
    return rows;
  }

  private float[] draw(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[] centre = centres[random.nextInt(CLUSTERS)];
    float[] vector = new float[DIMENSION];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      float weight = centre[direction] + (float) random.nextGaussian();
      float[] along = directions[direction];
      for (int i = 0; i < DIMENSION; i++) {
        vector[i] += weight * along[i];
      }
    }
    float length = (float) Math.sqrt(dot(vector, vector));
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] /= length;
    }
    return vector;
  }

  private Neighbours nearest(float[] query) {
    Comparator<Scored> order = Comparator.comparingDouble(Scored::similarity);
    PriorityQueue<Scored> all = new PriorityQueue<>(order);
    PriorityQueue<Scored> filtered = new PriorityQueue<>(order);
    for (int id = 0; id < vectors.length; id++) {
      Scored row = new Scored(id, dot(vectors[id], query));
      keep(all, row);
      if (kind(id) < 10) {
        keep(filtered, row);
      }
    }
    return new Neighbours(ids(all), ids(filtered));
  }

  private static void keep(PriorityQueue<Scored> best, Scored row) {
    if (best.size() < K) {
      best.add(row);
    } else if (row.similarity() > best.element().similarity()) {
      best.remove();
      best.add(row);
    }
  }

  private static List<Integer> ids(PriorityQueue<Scored> rows) {
    return rows.stream().map(Scored::id).toList();
  }

  private static double dot(float[] left, float[] right) {
    double even = 0;
    double odd = 0;
    for (int i = 0; i < DIMENSION; i += 2) {
      even += (double) left[i] * right[i];
      odd += (double) left[i + 1] * right[i + 1];
    }
    return even + odd;
  }
}
