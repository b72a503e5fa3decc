package io.lancejdbc.plan.validate;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;

/** Finds the columns that have one value in each group, since their table's primary key has. */
final class KeyedColumns {
  private KeyedColumns() {}

  /**
   * Returns those of a FROM clause that some expressions read, and that are no keys of GROUP BY.
   */
  static Set<ColumnRef> among(
      List<Expression> used, RelNode from, Grouping grouping, StatementContext statement) {
    BitSet grouped = new BitSet();
    for (Expression key : grouping.keys()) {
      if (key instanceof ColumnRef column) {
        grouped.set(column.index());
      }
    }
    BitSet keyed = new BitSet();
    if (grouping.sets() == null && !grouped.isEmpty()) {
      collect(from, 0, grouped, keyed, statement);
    }
    keyed.andNot(grouped);
    Set<ColumnRef> found = new LinkedHashSet<>();
    for (Expression expression : keyed.isEmpty() ? List.<Expression>of() : used) {
      Expressions.forEach(
          expression,
          part -> {
            if (part instanceof ColumnRef column && keyed.get(column.index())) {
              found.add(column);
            }
          });
    }
    return found;
  }

  private static void collect(
      RelNode node, int offset, BitSet grouped, BitSet keyed, StatementContext statement) {
    if (node instanceof Join join) {
      collect(join.getLeft(), offset, grouped, keyed, statement);
      if (join.getJoinType().projectsRight()) {
        collect(join.getRight(), offset + Algebra.width(join.getLeft()), grouped, keyed, statement);
      }
    } else if (node instanceof Filter || Algebra.step(node) instanceof Step.Lateral) {
      collect(node.getInput(0), offset, grouped, keyed, statement);
    } else if (Algebra.step(node) instanceof Step.Scan scan) {
      Relation table = statement.tables.apply(scan.table());
      List<String> names = Lists.transform(table.columns(), TableColumn::name);
      List<String> key = table.primaryKey();
      if (!key.isEmpty()
          && !table.location().equals(statement.keyless)
          && names.containsAll(key)
          && key.stream().allMatch(name -> grouped.get(offset + names.indexOf(name)))) {
        keyed.set(offset, offset + Algebra.width(node));
      }
    }
  }
}
