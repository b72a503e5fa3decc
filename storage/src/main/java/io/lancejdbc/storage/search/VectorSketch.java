package io.lancejdbc.storage.search;

import com.google.common.math.IntMath;
import com.google.common.primitives.Floats;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.function.vector.VectorMath;
import io.lancejdbc.storage.index.Metric;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/**
 * A fragment's vectors at four bits an element, with the length of each one's rounding error. By
 * the Cauchy–Schwarz inequality these bound a row's true distance from any query, so an exact
 * search need read only the rows that may be among the nearest.
 *
 * <p>A vector is {@code centre + step * (code - 7.5) + error}.
 */
public final class VectorSketch {
  private static final int CODE_BITS = 4;
  private static final int CODES_PER_WORD = Long.SIZE / CODE_BITS;
  private static final double MIDDLE = 7.5;
  private static final double QUERY_MIDDLE = 127.5;

  /** Every fourth code of a word, each in a lane of 16 bits. */
  private static final long LANES = 0x000F_000F_000F_000FL;

  /** Far more than floating-point rounding can change, relative to the vectors' lengths. */
  private static final double ROUNDING = 1e-5;

  /** Between these lengths no float overflows, or loses digits to underflow. */
  private static final double MIN_LENGTH = 1e-10;

  private static final double MAX_LENGTH = 1e10;

  // The figures of a row. A length of 0 stands for NULL, and NaN for a vector without bounds.
  private static final int LENGTH = 0;
  private static final int STEP = 1;
  private static final int CODE_SUM = 2;
  private static final int CODED_LENGTH = 3;
  private static final int ERROR = 4;
  private static final int FIGURES = 5;

  private final double[] centre;
  private final int words;
  private final long[] codes;
  private final float[] figures;

  /** Begins with rows that are NULL. Embeddings often lean one way, which a sample tells. */
  public VectorSketch(int rows, int dimension, List<VectorValue> sample) {
    centre = new double[dimension];
    List<VectorValue> usual = sample.stream().filter(v -> isUsual(VectorMath.norm(v))).toList();
    for (VectorValue vector : usual) {
      Arrays.setAll(centre, i -> centre[i] + vector.getDouble(i) / usual.size());
    }
    words = words(dimension);
    codes = new long[rows * words];
    figures = new float[rows * FIGURES];
  }

  public static long bytes(long rows, int dimension) {
    return rows * ((long) words(dimension) * Long.BYTES + FIGURES * Float.BYTES);
  }

  public long bytes() {
    return bytes(figures.length / FIGURES, centre.length);
  }

  private static int words(int dimension) {
    return IntMath.divide(dimension, CODES_PER_WORD, RoundingMode.CEILING);
  }

  static boolean isUsual(double length) {
    return length > MIN_LENGTH && length < MAX_LENGTH;
  }

  /** Sets a row, before the sketch is shared. */
  public void set(int row, VectorValue vector) {
    int at = row * FIGURES;
    double length = VectorMath.norm(vector);
    if (!isUsual(length)) {
      figures[at + LENGTH] = Float.NaN;
      return;
    }
    double widest = MIN_LENGTH;
    for (int i = 0; i < centre.length; i++) {
      double offset = Math.abs(vector.getDouble(i) - centre[i]);
      if (offset > widest) {
        widest = offset;
      }
    }
    double step = (float) (widest / MIDDLE);
    double perStep = 1 / step;
    int sum = 0;
    double coded = 0;
    double error = 0;
    for (int i = 0; i < centre.length; i++) {
      double offset = vector.getDouble(i) - centre[i];
      int code = (int) (offset * perStep + (MIDDLE + 0.5));
      double rounded = step * (code - MIDDLE);
      codes[row * words + i / CODES_PER_WORD] |= (long) code << (i % CODES_PER_WORD * CODE_BITS);
      sum += code;
      coded += rounded * rounded;
      error += (offset - rounded) * (offset - rounded);
    }
    figures[at + LENGTH] = (float) length;
    figures[at + STEP] = (float) step;
    figures[at + CODE_SUM] = sum;
    figures[at + CODED_LENGTH] = (float) Math.sqrt(coded);
    figures[at + ERROR] = (float) Math.sqrt(error);
  }

  /** Bounds the distances from one query, which is rounded to a byte an element, for one thread. */
  final class Bounds {
    private final Metric metric;
    private final double length;
    private final double step;
    private final double error;
    private final double withCentre;
    private final double codeTerm;

    /** For each word four factors, whose lanes are in the reverse order of the codes'. */
    private final long[] factors = new long[words * 4];

    /** The bounds of the row that was last measured. For L2 they are squared. */
    double low;

    double high;

    Bounds(float[] query, Metric metric) {
      this.metric = metric;
      length = VectorMath.norm(VectorValue.of(query));
      step = Math.max(Floats.max(query), -Floats.min(query)) / QUERY_MIDDLE;
      double errors = 0;
      double product = 0;
      long sum = 0;
      for (int i = 0; i < query.length; i++) {
        long code = (long) (query[i] / step + (QUERY_MIDDLE + 0.5));
        int place = i % CODES_PER_WORD;
        factors[i / CODES_PER_WORD * 4 + place % 4] |= code << ((3 - place / 4) * Short.SIZE);
        double missed = query[i] - step * (code - QUERY_MIDDLE);
        errors += missed * missed;
        product += centre[i] * query[i];
        sum += code;
      }
      error = Math.sqrt(errors);
      withCentre = product;
      codeTerm = MIDDLE * (QUERY_MIDDLE * query.length - sum);
    }

    /** Sets the bounds of a row, or returns false if it has no distance. */
    boolean measure(int row) {
      int at = row * FIGURES;
      double own = figures[at + LENGTH];
      if (!(own > 0)) {
        low = Double.NEGATIVE_INFINITY;
        high = Double.POSITIVE_INFINITY;
        return own != 0;
      }
      double products = products(row) - QUERY_MIDDLE * figures[at + CODE_SUM] + codeTerm;
      double dot = withCentre + figures[at + STEP] * step * products;
      double coded = figures[at + CODED_LENGTH];
      double doubt =
          figures[at + ERROR] * length + coded * error + ROUNDING * (own + coded) * length;
      double estimate;
      if (metric == Metric.L2) {
        double squares = own * own + length * length;
        estimate = squares - 2 * dot;
        doubt = 2 * doubt + ROUNDING * squares;
      } else if (metric == Metric.COSINE) {
        double scale = 1 / (own * length);
        estimate = 1 - dot * scale;
        doubt *= scale;
      } else {
        estimate = 1 - dot;
        doubt += Math.ulp(1.0);
      }
      low = estimate - doubt;
      high = estimate + doubt;
      return true;
    }

    /** A multiplication sums four products in its top lane, where sixteen of them still fit. */
    private long products(int row) {
      long sum = 0;
      for (int word = 0, at = row * words; word < words; word++) {
        long all = codes[at + word];
        int first = word * 4;
        sum +=
            ((all & LANES) * factors[first]
                    + ((all >>> 4) & LANES) * factors[first + 1]
                    + ((all >>> 8) & LANES) * factors[first + 2]
                    + ((all >>> 12) & LANES) * factors[first + 3])
                >>> 48;
      }
      return sum;
    }
  }
}
