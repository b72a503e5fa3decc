package io.lancejdbc.query;

import io.lancejdbc.query.Choices.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Makes a failing query smaller by simplifying its decisions, so that it stays a valid one. */
final class Shrinker {
  private static final int MAX_TRIALS = 400;

  private Shrinker() {}

  static Trial shrink(Trial failing, Predicate<Trial> fails) {
    Trial best = failing;
    Set<String> tried = new HashSet<>();
    while (true) {
      int length = best.sql().length();
      Optional<Trial> smaller =
          variants(best.choices()).stream()
              .map(tree -> Trial.of(new Choices(tree), failing.settings()))
              .filter(trial -> trial.sql().length() < length)
              .filter(trial -> tried.size() < MAX_TRIALS && tried.add(trial.sql()))
              .filter(fails)
              .findFirst();
      if (smaller.isEmpty()) {
        return best;
      }
      best = smaller.get();
    }
  }

  private static List<Tree> variants(Tree tree) {
    List<Tree> variants = new ArrayList<>(tree.parts());
    for (int i = 0; i < tree.parts().size(); i++) {
      variants.add(new Tree(tree.numbers(), with(tree.parts(), i, Tree.empty())));
    }
    for (int i = 0; i < tree.numbers().size(); i++) {
      if (tree.numbers().get(i) > 0) {
        variants.add(new Tree(with(tree.numbers(), i, 0), tree.parts()));
      }
    }
    for (int i = 0; i < tree.parts().size(); i++) {
      for (Tree part : variants(tree.parts().get(i))) {
        variants.add(new Tree(tree.numbers(), with(tree.parts(), i, part)));
      }
    }
    return variants;
  }

  private static <T> List<T> with(List<T> list, int index, T element) {
    List<T> changed = new ArrayList<>(list);
    changed.set(index, element);
    return changed;
  }
}
