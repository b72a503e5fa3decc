package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.storage.ScanRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/** Moves filters and limits towards the tables, through the nodes that Calcite does not know. */
final class StepRules {
  private StepRules() {}

  static @Nullable RelNode filterThroughStep(Filter filter) {
    if (!(filter.getInput().stripped() instanceof StepRel node) || node.getInputs().isEmpty()) {
      return null;
    }
    int inputWidth = Algebra.width(node.getInput(0));
    IntUnaryOperator source = column -> node.step().filterableSource(column, inputWidth);
    boolean groups = node.step() instanceof Step.Group || node.step() instanceof Step.Window;
    List<Expression> below = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    for (Expression term : Algebra.expressions(filter)) {
      BitSet columns = Expressions.columns(term);
      // A term that may fail is not pushed ahead of an earlier term that may guard it.
      if (!columns.isEmpty()
          && !(groups && Conditions.readsJson(term))
          && columns.stream().allMatch(column -> source.applyAsInt(column) >= 0)
          && (above.isEmpty() || Conditions.cannotFail(term))) {
        below.add(Expressions.mapColumns(term, source));
      } else {
        above.add(term);
      }
    }
    if (below.isEmpty()) {
      return null;
    }
    List<RelNode> inputs = new ArrayList<>(node.getInputs());
    inputs.set(0, Algebra.filter(inputs.get(0), below));
    return Algebra.filter(node.with(node.step(), inputs), above);
  }

  static @Nullable RelNode filterIntoScan(Filter filter) {
    if (!(filter.getInput().stripped() instanceof StepRel node)
        || !(node.step() instanceof Step.Scan scan)
        || scan.isLimited()) {
      return null;
    }
    ScanRequest request = scan.request();
    List<Expression> inScan = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    for (Expression term : Algebra.expressions(filter)) {
      if (suitsScan(term) && (above.isEmpty() || Conditions.cannotFail(term))) {
        inScan.add(Conditions.inline(term, request.outputs()));
      } else {
        above.add(term);
      }
    }
    if (inScan.isEmpty()) {
      return null;
    }
    if (request.filter() != null) {
      inScan.add(0, request.filter());
    }
    ScanRequest filtered =
        new ScanRequest(request.outputs(), Conditions.and(inScan), List.of(), null, null);
    return Algebra.filter(node.with(scan.with(filtered), List.of()), above);
  }

  static @Nullable RelNode pushLimit(StepRel node) {
    if (!(node.step() instanceof Step.Order order) || !order.isLimited()) {
      return null;
    }
    RelNode input = node.getInput(0).stripped();
    if (input instanceof Project project) {
      List<SortKey> keys = sourceKeys(order.keys(), Algebra.expressions(project));
      if (keys == null) {
        return null;
      }
      Step moved = new Step.Order(keys, order.offset(), order.limit());
      RelNode limited = Algebra.appending(moved, List.of(project.getInput()), List.of());
      return project.copy(project.getTraitSet(), List.of(limited));
    }
    if (!(input instanceof StepRel below)) {
      return null;
    }
    if (below.step() instanceof Step.Order sort && !sort.isLimited() && order.keys().isEmpty()) {
      return node.with(
          new Step.Order(sort.keys(), order.offset(), order.limit()), below.getInputs());
    }
    if (below.step() instanceof Step.Scan scan
        && !scan.isLimited()
        && (order.limit() != null || order.keys().isEmpty())
        && order.expressions().stream().allMatch(StepRules::suitsScan)) {
      ScanRequest request = scan.request();
      List<SortKey> keys = sourceKeys(order.keys(), request.outputs());
      if (keys != null) {
        return below.with(
            scan.with(
                new ScanRequest(
                    request.outputs(), request.filter(), keys, order.offset(), order.limit())),
            List.of());
      }
    }
    return null;
  }

  /** A scan that depended on an outer row would run again for each, so such terms stay outside. */
  static boolean suitsScan(Expression expression) {
    return !Subquery.occursIn(expression) && !Expressions.contains(expression, Parameter::isOuter);
  }

  static @Nullable List<SortKey> sourceKeys(List<SortKey> keys, List<Expression> columns) {
    List<SortKey> sources = new ArrayList<>();
    for (SortKey key : keys) {
      if (!(columns.get(key.column()) instanceof ColumnRef source)) {
        return null;
      }
      sources.add(new SortKey(source.index(), key.descending(), key.nullsFirst()));
    }
    return sources;
  }
}
