package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.storage.search.Closeness;
import io.lancejdbc.storage.search.NearestRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/** Turns a limited sort of a table by its closeness to one vector into a search. */
final class NearestRule {
  private NearestRule() {}

  static @Nullable RelNode apply(StepRel node) {
    if (!(node.step() instanceof Step.Order order)
        || order.limit() == null
        || order.keys().isEmpty()
        || !(node.getInput(0).stripped() instanceof Project project)) {
      return null;
    }
    RelNode source = project.getInput().stripped();
    List<Expression> terms = new ArrayList<>();
    if (source instanceof Filter) {
      terms = Algebra.expressions(source);
      source = source.getInput(0).stripped();
    }
    SortKey first = order.keys().get(0);
    List<Expression> values = Algebra.expressions(project);
    Expression distance = values.get(first.column());
    List<SortKey> ties = StepRules.sourceKeys(order.keys().subList(1, order.keys().size()), values);
    if (ties == null
        || !isSearch(source, distance, first, !ties.isEmpty())
        || !terms.stream().allMatch(NearestRule::suitsSearch)) {
      return null;
    }
    Step.Order range = new Step.Order(ties, order.offset(), order.limit());
    RelNode search = search(source, distance, first.descending(), terms, range);
    ColumnRef computed = Algebra.columns(search).get(Algebra.width(source));
    values.replaceAll(
        value -> Conditions.replace(value, part -> part.equals(distance) ? computed : null));
    return Algebra.project(search, values, node.getRowType().getFieldNames());
  }

  /** Tells whether a node is a table's scan, and a sort of it by a value is a search. */
  static boolean isSearch(RelNode source, Expression value, SortKey key, boolean furtherKeys) {
    if (!(Algebra.step(source) instanceof Step.Scan scan)
        || scan.isLimited()
        || !scan.addressed()
        || key.nullsFirst()) {
      return false;
    }
    Closeness closeness = Closeness.of(value);
    return closeness != null && closeness.mayOrder(key.descending(), furtherKeys);
  }

  /**
   * Returns the search that gives a scan's columns, and then the distance.
   *
   * @param range has the keys that follow the distance
   */
  static StepRel search(
      RelNode source,
      Expression distance,
      boolean descending,
      List<Expression> filter,
      Step.Order range) {
    Step.Scan scan = (Step.Scan) Objects.requireNonNull(Algebra.step(source));
    List<Expression> columns = scan.request().outputs();
    List<Expression> terms = new ArrayList<>();
    Stream.ofNullable(scan.request().filter()).forEach(terms::add);
    filter.forEach(term -> terms.add(Conditions.inline(term, columns)));
    NearestRequest request =
        new NearestRequest(
            (Call) Conditions.inline(distance, columns),
            descending,
            terms.isEmpty() ? null : Conditions.and(terms),
            range.keys(),
            range.offset(),
            Objects.requireNonNull(range.limit()),
            false,
            NearestRequest.Effort.DEFAULT);
    List<ColumnRef> outputs = Algebra.columns(source);
    outputs.add(new ColumnRef(outputs.size(), distance.type(), "distance"));
    return Algebra.leaf(
        source.getCluster(),
        new Step.Nearest(scan.table(), request),
        Expressions.types(outputs),
        outputs.stream().map(ColumnRef::name).toList());
  }

  /** A subquery, and an equality with an outer row, are better served as joins and look-ups. */
  private static boolean suitsSearch(Expression term) {
    return StepRules.suitsScan(term) || !(Subquery.occursIn(term) || Expressions.isCall(term, "="));
  }
}
