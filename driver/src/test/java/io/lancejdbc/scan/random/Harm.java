package io.lancejdbc.scan.random;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The ways in which a file is damaged. */
enum Harm {
  BIT,
  BYTE,
  EXTREME_NUMBER,
  ZEROED_RANGE,
  OVERWRITTEN_RANGE,
  TRUNCATED,
  GARBAGE,
  OTHER_FILE;

  private static final int ALIGNMENT = 64;
  private static final int TAIL_BYTES = 3000;

  /** Most damage is small, since a reader gets furthest on that. */
  static Harm pick(Dice dice) {
    return dice.any(dice.oneIn(3) ? List.of(values()) : List.of(BIT, BYTE, EXTREME_NUMBER));
  }

  /** Tells whether the file keeps its shape, so that it may now name an unknown feature. */
  boolean keepsShape() {
    return compareTo(TRUNCATED) < 0;
  }

  byte[] apply(byte[] intact, byte[] other, Dice dice) {
    byte[] bytes = intact.clone();
    int from = place(bytes.length, dice);
    int to =
        Math.min(
            bytes.length,
            from + (this == EXTREME_NUMBER ? dice.any(2, 4, 8) : 4 << dice.below(10)));
    byte[] noise = new byte[bytes.length];
    new SplittableRandom(dice.below(Integer.MAX_VALUE)).nextBytes(noise);
    switch (this) {
      case BIT -> bytes[from] ^= (byte) (1 << dice.below(Byte.SIZE));
      case BYTE -> bytes[from] ^= (byte) (1 + dice.below(255));
      case EXTREME_NUMBER -> {
        Arrays.fill(bytes, from, to, (byte) 0xFF);
        bytes[to - 1] = (byte) dice.any(0xFF, 0x7F, 0x07);
      }
      case ZEROED_RANGE -> Arrays.fill(bytes, from, to, (byte) 0);
      case OVERWRITTEN_RANGE -> System.arraycopy(noise, from, bytes, from, to - from);
      case TRUNCATED -> bytes = Arrays.copyOf(bytes, from);
      case GARBAGE -> bytes = noise;
      case OTHER_FILE -> bytes = other;
    }
    return bytes;
  }

  /** Headers and tables of chunks begin at aligned places, and the descriptions are at the end. */
  private static int place(int length, Dice dice) {
    int anywhere = dice.below(length);
    return switch (dice.below(3)) {
      case 0 -> anywhere;
      case 1 -> Math.min(length - 1, anywhere / ALIGNMENT * ALIGNMENT + dice.below(16));
      default -> length - 1 - anywhere % TAIL_BYTES;
    };
  }
}
