package io.lancejdbc.storage.filter;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The conjuncts of a filter, divided between Lance and the engine.
 *
 * @param text what Lance is given for the pushed ones; null if they hold in every row or in none
 * @param impossible whether they hold in no row
 */
public record FilterSplit(
    List<Expression> pushed,
    List<Expression> residual,
    @Nullable FilterText text,
    boolean impossible) {
  /** Conjuncts that are pushed as one term. */
  private record Group(List<Integer> positions, List<Term> terms) {}

  public static FilterSplit none(List<Expression> conjuncts) {
    return new FilterSplit(List.of(), conjuncts, null, false);
  }

  /** Pushes every conjunct that Lance answers correctly. */
  public static FilterSplit maximal(
      List<Expression> conjuncts, StoredSchema schema, IndexTrust trust, boolean describing) {
    return split(conjuncts, schema, trust, describing, false);
  }

  /** Pushes the conjuncts that an index answers, for which Lance need not read the rows. */
  public static FilterSplit indexed(
      List<Expression> conjuncts, StoredSchema schema, IndexTrust trust, boolean describing) {
    return split(conjuncts, schema, trust, describing, true);
  }

  private static FilterSplit split(
      List<Expression> conjuncts,
      StoredSchema schema,
      IndexTrust trust,
      boolean describing,
      boolean onlyIndexed) {
    BitSet pushed = new BitSet();
    Map<Group, FilterText> texts = new LinkedHashMap<>();

    for (Group group : groups(conjuncts, new Terms(schema, describing))) {
      Term term = Term.join(true, group.terms());
      if (term.equals(Term.NONE)) {
        return new FilterSplit(conjuncts, List.of(), null, true);
      }
      if (term.equals(Term.ALL)) {
        group.positions().forEach(pushed::set);
        continue;
      }
      FilterText text = FilterText.of(term, trust::answers);
      if (text != null) {
        boolean misled = text.paths().stream().anyMatch(trust::misleads);
        texts.put(group, misled ? text.withoutIndex() : text);
      }
    }
    boolean indexed = texts.values().stream().anyMatch(FilterText::indexed);
    List<FilterText> chosen = new ArrayList<>();
    int tests = 0;
    for (Map.Entry<Group, FilterText> entry : texts.entrySet()) {
      FilterText text = entry.getValue();
      // Lance uses every index or none, and one that leaves most rows costs more than it saves.
      boolean spoilsIndex =
          indexed && !text.indexed() && text.paths().stream().anyMatch(trust::covers);
      if (!spoilsIndex
          && (text.indexed() || !onlyIndexed)
          && tests + text.tests() <= FilterText.MAX_TESTS) {
        tests += text.tests();
        chosen.add(text);
        entry.getKey().positions().forEach(pushed::set);
      }
    }
    return new FilterSplit(
        pushed.stream().mapToObj(conjuncts::get).toList(),
        IntStream.range(0, conjuncts.size())
            .filter(i -> !pushed.get(i))
            .mapToObj(conjuncts::get)
            .toList(),
        chosen.isEmpty() ? null : FilterText.join(true, chosen),
        false);
  }

  /** Returns the conjunction of some conditions; null for none. */
  public static @Nullable Expression allOf(List<Expression> terms) {
    return terms.size() > 1 ? Functions.call("and", terms) : Iterables.getFirst(terms, null);
  }

  /** Returns the filter in Lance's dialect; null for none. */
  public @Nullable String pushedText() {
    return text == null ? null : text.text();
  }

  /** Returns the conjuncts that the rows from an index are tested against, in case it is stale. */
  public List<Expression> recheck() {
    return text != null && text.indexed() ? pushed : List.of();
  }

  /** Returns all that the engine tests. */
  public List<Expression> checked() {
    return Stream.concat(recheck().stream(), residual.stream()).toList();
  }

  private static Collection<Group> groups(List<Expression> conjuncts, Terms terms) {
    Map<Object, Group> groups = new LinkedHashMap<>();
    for (int i = 0; i < conjuncts.size(); i++) {
      Term term = terms.of(conjuncts.get(i));
      if (term != null) {
        Object key = term instanceof Domain domain ? domain.path() : Integer.valueOf(i);
        Group group =
            groups.computeIfAbsent(key, unused -> new Group(new ArrayList<>(), new ArrayList<>()));
        group.positions().add(i);
        group.terms().add(term);
      }
    }
    return groups.values();
  }
}
