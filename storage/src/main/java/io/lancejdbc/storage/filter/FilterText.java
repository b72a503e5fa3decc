package io.lancejdbc.storage.filter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A term in Lance's dialect, with what is known of its cost.
 *
 * @param tests how many conditions it has
 * @param depth how deeply its parentheses nest
 * @param indexed whether indexes narrow down its rows
 */
public record FilterText(
    String text, Set<StoredPath> paths, int tests, int depth, Term.Reach reach, boolean indexed) {
  /** Lance recurses over conditions, and a few hundred overflow the stack of its threads. */
  static final int MAX_TESTS = 64;

  /** Lance's parser refuses about twice this depth. */
  private static final int MAX_DEPTH = 10;

  /** Returns null if a term is too large, or holds a value that has no spelling. */
  static @Nullable FilterText of(Term term, Predicate<Term.Test> hasIndex) {
    if (term instanceof Term.Test test) {
      return new FilterText(
          test.text(), Set.of(test.path()), 1, 0, test.reach(), hasIndex.test(test));
    }
    List<? extends Term> parts =
        term instanceof Domain domain ? domain.tests() : ((Term.Junction) term).terms();
    if (parts == null || parts.size() > MAX_TESTS) {
      return null;
    }
    List<FilterText> texts = new ArrayList<>();
    for (Term part : parts) {
      FilterText text = of(part, hasIndex);
      if (text == null) {
        return null;
      }
      texts.add(text);
    }
    FilterText joined = join(term instanceof Term.Junction junction && junction.all(), texts);
    return joined.tests > MAX_TESTS || joined.depth > MAX_DEPTH ? null : joined;
  }

  FilterText withoutIndex() {
    return new FilterText(text, paths, tests, depth, reach, false);
  }

  /** Combines one or more filters by AND or by OR. */
  static FilterText join(boolean all, List<FilterText> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Term.Reach> reaches = parts.stream().map(FilterText::reach).toList();
    return new FilterText(
        parts.stream()
            .map(FilterText::text)
            .collect(Collectors.joining(all ? ") AND (" : ") OR (", "(", ")")),
        parts.stream().flatMap(part -> part.paths.stream()).collect(Collectors.toSet()),
        parts.stream().mapToInt(FilterText::tests).sum(),
        1 + parts.stream().mapToInt(FilterText::depth).max().orElse(0),
        all ? Collections.min(reaches) : Collections.max(reaches),
        all
            ? parts.stream().anyMatch(FilterText::indexed)
            : parts.stream().allMatch(FilterText::indexed));
  }

  /** Has Lance test the rows that an index proposes. No index answers an IS TRUE of a condition. */
  public FilterText rechecked() {
    String twice = "(" + text + ") AND ((" + text + ") IS TRUE)";
    return new FilterText(twice, paths, 2 * tests, depth + 2, reach, indexed);
  }
}
