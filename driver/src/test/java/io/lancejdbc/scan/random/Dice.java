package io.lancejdbc.scan.random;

import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Seeded choices, and the patterns of values that lead Lance to each of its encodings. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(mix(seed));
  }

  static long mix(long value) {
    long bits = (value + 1) * 0x9E37_79B9_7F4A_7C15L;
    bits = (bits ^ bits >>> 31) * 0xBF58_476D_1CE4_E5B9L;
    return bits ^ bits >>> 29;
  }

  /** Returns dice whose use leaves the later choices of these as they are. */
  Dice fork() {
    return new Dice(random.nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  int any(int... choices) {
    return choices[below(choices.length)];
  }

  <T> T any(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns constants, runs, few distinct numbers or noise, of any bit width. */
  IntToLongFunction numbers(int count) {
    int shift = below(Long.SIZE);
    boolean signed = oneIn(4);
    long salt = random.nextLong();
    int run = any(1, 1, 1, 2, 7, 255, 256, 700, 5000);
    int distinct = any(1, 2, 30, 300, 1024, 1500, count, count, count);
    boolean widening = oneIn(4);
    int noisyFrom = oneIn(4) ? below(count) : Integer.MAX_VALUE;
    return at -> {
      long bits = mix(salt + (at < noisyFrom ? Math.floorMod(mix(at / run), distinct) : at));
      int dropped = widening ? (shift + at / 1024 * 7) % Long.SIZE : shift;
      return signed ? bits >> dropped : bits >>> dropped;
    };
  }

  /** Picks none, one, all but one, all, a long stretch, or runs of about so many positions. */
  IntPredicate some(int count) {
    int edge = below(count);
    int run = any(1, 1, 1, 3, 300, 4096);
    int oneIn = any(2, 3, 10, 500);
    return switch (below(24)) {
      case 0 -> at -> true;
      case 1 -> at -> at == edge;
      case 2 -> at -> at != edge;
      case 3 -> at -> at < edge;
      case 4 -> at -> at > edge;
      case 5, 6, 7, 8, 9, 10, 11, 12, 13, 14 -> at -> mix(edge + at / run) % oneIn == 0;
      default -> at -> false;
    };
  }

  /** Returns lengths of about a mean, with runs of zeros and perhaps a few very long ones. */
  IntUnaryOperator lengths(int count, int mean, int longest) {
    long salt = random.nextLong();
    boolean equal = oneIn(5);
    IntPredicate empty = some(count);
    int longOneIn = oneIn(3) ? count / 3 + 2 : Integer.MAX_VALUE;
    return at -> {
      long bits = mix(salt + at) >>> 1;
      if (empty.test(at)) {
        return 0;
      }
      if (bits % longOneIn == 0) {
        return (int) (mix(bits) >>> 1 & Integer.MAX_VALUE) % longest;
      }
      return equal ? mean : 1 + (int) (bits % (2 * mean - 1));
    };
  }
}
