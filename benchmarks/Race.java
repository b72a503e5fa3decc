import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;

/** The best times, in milliseconds, of the driver and a peer at one piece of work. */
record Race(double ours, double theirs) {
  private static final double RELATIVE_TOLERANCE = 1e-6;

  /** Runs both in turn, and fails unless their answers agree. */
  static Race run(int rounds, Callable<?> ours, Callable<?> theirs) throws Exception {
    Race best = new Race(Double.MAX_VALUE, Double.MAX_VALUE);
    for (int round = 0; round < rounds; round++) {
      long start = System.nanoTime();
      Object ourAnswer = ours.call();
      long middle = System.nanoTime();
      Object theirAnswer = theirs.call();
      long end = System.nanoTime();
      if (!agree(ourAnswer, theirAnswer)) {
        throw new IllegalStateException("Answers differ: " + ourAnswer + " and " + theirAnswer);
      }
      best =
          new Race(
              Math.min(best.ours, (middle - start) / 1e6),
              Math.min(best.theirs, (end - middle) / 1e6));
    }
    return best;
  }

  Race plus(Race other) {
    return new Race(ours + other.ours, theirs + other.theirs);
  }

  Race per(int calls) {
    return new Race(ours / calls, theirs / calls);
  }

  void print(String work, String peer) {
    String time = Math.min(ours, theirs) < 10 ? "%.2f" : "%.0f";
    String row = "| %s | " + time + " | %s | " + time + " | %.2f |%n";
    System.out.printf(Locale.ROOT, row, work, ours, peer, theirs, ours / theirs);
  }

  static boolean agree(Object left, Object right) {
    if (left instanceof List<?> lefts && right instanceof List<?> rights) {
      boolean same = lefts.size() == rights.size();
      for (int i = 0; same && i < lefts.size(); i++) {
        same = agree(lefts.get(i), rights.get(i));
      }
      return same;
    }
    if (left instanceof Long && right instanceof Long) {
      return left.equals(right);
    }
    if (left instanceof Number a && right instanceof Number b) {
      double scale = Math.max(1, Math.abs(b.doubleValue()));
      return Math.abs(a.doubleValue() - b.doubleValue()) <= RELATIVE_TOLERANCE * scale;
    }
    return Objects.toString(left).equals(Objects.toString(right));
  }
}
