package io.lancejdbc.storage.filter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rows in which a predicate is TRUE, described without negation. Only AND and OR combine terms,
 * so it makes no difference whether one is FALSE or NULL in the other rows.
 */
public sealed interface Term permits Domain, Term.Junction, Term.Test {
  Term ALL = new Junction(true, List.of());
  Term NONE = new Junction(false, List.of());

  /** How many rows a term is likely to leave, from fewest to most. */
  enum Reach {
    POINTS,
    SOME,
    MOST
  }

  /** All of some terms, or any of them. */
  record Junction(boolean all, List<Term> terms) implements Term {}

  /**
   * A condition in Lance's dialect on one column.
   *
   * @param indexMethods the kinds of index that answer it
   */
  record Test(StoredPath path, String text, Reach reach, Set<String> indexMethods)
      implements Term {}

  /**
   * Combines terms, which it takes over. Those on one column become one, so Lance's simplifier,
   * which merges IN lists wrongly, finds none to merge.
   */
  static Term join(boolean all, List<Term> terms) {
    List<Term> kept = new ArrayList<>();
    Map<StoredPath, Domain> domains = new HashMap<>();
    for (Term term : terms) {
      boolean same = term instanceof Junction junction && junction.all() == all;
      for (Term part : same ? ((Junction) term).terms() : List.of(term)) {
        if (part instanceof Domain domain && domains.containsKey(domain.path())) {
          domains.get(domain.path()).merge(all, domain);
        } else {
          kept.add(part);
          if (part instanceof Domain domain) {
            domains.put(domain.path(), domain);
          }
        }
      }
    }
    kept.replaceAll(term -> term instanceof Domain domain ? domain.simplest() : term);
    kept.removeIf((all ? ALL : NONE)::equals);
    Term decisive = all ? NONE : ALL;
    if (kept.contains(decisive)) {
      return decisive;
    }
    return kept.size() == 1 ? kept.get(0) : new Junction(all, kept);
  }
}
