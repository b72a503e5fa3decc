package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.CommonTable;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/**
 * Keeps a shared WITH query from computing rows that none of its readers wants. Where every reader
 * tests a column, the query is filtered by the OR of those tests. The readers keep their own.
 */
final class CommonFilters {
  /** For each table, the conjuncts of each reader. */
  private final Map<CommonTable, List<List<Expression>>> readers = new HashMap<>();

  private final Map<CommonTable, CommonTable> narrowed = new HashMap<>();

  private CommonFilters() {}

  /** Rewrites a query whose filters have been pushed down. */
  static RelNode push(RelNode query) {
    CommonFilters filters = new CommonFilters();
    filters.findReaders(query, List.of());
    filters.readers.forEach(filters::narrow);
    return filters.narrowed.isEmpty() ? query : filters.replace(query);
  }

  private void findReaders(RelNode node, List<Expression> termsAbove) {
    if (Algebra.step(node) instanceof Step.CommonTableScan scan) {
      readers.computeIfAbsent(scan.table(), unused -> new ArrayList<>()).add(termsAbove);
    }
    List<Expression> terms = node instanceof Filter ? Algebra.expressions(node) : List.of();
    node.getInputs().forEach(input -> findReaders(input, terms));
  }

  private void narrow(CommonTable table, List<List<Expression>> tests) {
    // A reader in a subquery, or in another WITH query, may want any row.
    if (tests.size() != table.references()) {
      return;
    }
    List<Expression> implied = new ArrayList<>();
    for (ColumnRef column : Algebra.columns(table.query())) {
      List<Expression> branches =
          tests.stream().map(terms -> testOf(column, terms)).distinct().toList();
      if (!branches.contains(Constant.TRUE)) {
        implied.add(Conditions.or(branches));
      }
    }
    if (!implied.isEmpty()) {
      narrowed.put(table, table.with(Algebra.filter(table.query(), implied)));
    }
  }

  private static Expression testOf(ColumnRef column, List<Expression> terms) {
    BitSet only = new BitSet();
    only.set(column.index());
    return Conditions.and(
        terms.stream()
            .filter(term -> Expressions.columns(term).equals(only))
            .filter(term -> Conditions.cannotFail(term) && StepRules.suitsScan(term))
            .toList());
  }

  private RelNode replace(RelNode node) {
    if (node instanceof StepRel rel && rel.step() instanceof Step.CommonTableScan scan) {
      CommonTable table = narrowed.getOrDefault(scan.table(), scan.table());
      return rel.with(new Step.CommonTableScan(table), List.of());
    }
    return Algebra.mapInputs(node, this::replace);
  }
}
