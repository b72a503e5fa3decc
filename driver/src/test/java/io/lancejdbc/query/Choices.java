package io.lancejdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * The decisions that make one query, drawn from a seed or replayed. They are recorded as a tree, so
 * that one part can be simplified while the others stay. Zero is always the simplest decision.
 */
final class Choices {
  /** The numbers that one part of a query drew, and its own parts. */
  record Tree(List<Integer> numbers, List<Tree> parts) {
    static Tree empty() {
      return new Tree(new ArrayList<>(), new ArrayList<>());
    }
  }

  private final SplittableRandom random;
  private Tree replayed;
  private Tree recorded = Tree.empty();

  Choices(long seed) {
    random = new SplittableRandom(seed);
    replayed = Tree.empty();
  }

  /** Replays a tree, and decides zero wherever it has nothing to say. */
  Choices(Tree tree) {
    random = null;
    replayed = tree;
  }

  Tree recorded() {
    return recorded;
  }

  int below(int bound) {
    int index = recorded.numbers().size();
    int number = random == null ? 0 : random.nextInt(bound);
    if (index < replayed.numbers().size()) {
      number = replayed.numbers().get(index) % bound;
    }
    recorded.numbers().add(number);
    return number;
  }

  boolean oneIn(int times) {
    return below(times) == times - 1;
  }

  String pick(String... choices) {
    return choices[below(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Makes a part whose decisions do not shift those that follow it. */
  <T> T part(Supplier<T> maker) {
    Tree outerReplayed = replayed;
    Tree outerRecorded = recorded;
    int index = recorded.parts().size();
    replayed = index < replayed.parts().size() ? replayed.parts().get(index) : Tree.empty();
    recorded = Tree.empty();
    outerRecorded.parts().add(recorded);
    T made = maker.get();
    replayed = outerReplayed;
    recorded = outerRecorded;
    return made;
  }

  /** Returns a part once in so many times, and otherwise no text. */
  String sometimes(int times, Supplier<String> maker) {
    return part(() -> oneIn(times) ? maker.get() : "");
  }

  <T> List<T> several(int least, int most, Supplier<T> maker) {
    return part(
        () -> {
          List<T> made = new ArrayList<>();
          for (int count = least + below(most - least + 1); count > 0; count--) {
            made.add(part(maker));
          }
          return made;
        });
  }
}
