package io.lancejdbc.safety;

import java.util.List;
import java.util.Random;

/** What the generators of damaged input share. */
final class Fuzzing {
  static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1);

  private Fuzzing() {}

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
