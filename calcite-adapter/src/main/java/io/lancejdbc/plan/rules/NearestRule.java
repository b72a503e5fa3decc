package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.search.NearestRequest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/** Turns a limited sort of a table by its distance from one vector into a search. */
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
    if (!(Algebra.step(source) instanceof Step.Scan scan)
        || scan.isLimited()
        || !scan.addressed()
        || first.descending()
        || first.nullsFirst()
        || ties == null
        || !isSearchable(distance)
        || !terms.stream().allMatch(NearestRule::suitsSearch)) {
      return null;
    }
    List<Expression> columns = scan.request().outputs();
    terms.replaceAll(term -> Conditions.inline(term, columns));
    if (scan.request().filter() != null) {
      terms.add(0, scan.request().filter());
    }
    NearestRequest request =
        new NearestRequest(
            (Call) Conditions.inline(distance, columns),
            terms.isEmpty() ? null : Conditions.and(terms),
            ties,
            order.offset(),
            order.limit(),
            false,
            NearestRequest.Effort.DEFAULT);
    List<ColumnRef> outputs = Algebra.columns(source);
    ColumnRef computed = new ColumnRef(outputs.size(), DataType.DOUBLE, "distance");
    outputs.add(computed);
    RelNode search =
        Algebra.leaf(
            node.getCluster(),
            new Step.Nearest(scan.table(), request),
            Expressions.types(outputs),
            outputs.stream().map(ColumnRef::name).toList());
    values.replaceAll(
        value -> Conditions.replace(value, part -> part.equals(distance) ? computed : null));
    return Algebra.project(search, values, node.getRowType().getFieldNames());
  }

  private static boolean isSearchable(Expression distance) {
    if (Metric.of(distance) == null) {
      return false;
    }
    List<Expression> sides = ((Call) distance).arguments();
    return sides.stream().anyMatch(side -> side.type().kind() == TypeKind.VECTOR && isStored(side))
        && sides.stream().anyMatch(side -> Expressions.columns(side).isEmpty());
  }

  private static boolean isStored(Expression value) {
    return value instanceof ColumnRef
        || (Expressions.isCall(value, "field") && isStored(((Call) value).argument(0)));
  }

  /** A subquery, and an equality with an outer row, are better served as joins and look-ups. */
  private static boolean suitsSearch(Expression term) {
    return StepRules.suitsScan(term) || !(Subquery.occursIn(term) || Expressions.isCall(term, "="));
  }
}
