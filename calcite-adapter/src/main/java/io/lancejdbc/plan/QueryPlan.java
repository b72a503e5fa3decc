package io.lancejdbc.plan;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable plan. It may run again for as long as each of its tables resolves to the same name
 * and columns, and the bound parameters have the types that it was planned for.
 *
 * @param parameterTypes the type to which each parameter's value must be cast before execution
 */
public record QueryPlan(
    PlanNode root,
    List<ResultColumn> columns,
    List<DataType> parameterTypes,
    List<TableUse> tables) {

  /** A table as planning saw it, or a view, whose query is part of the plan. */
  public record TableUse(
      TableReference reference,
      String schema,
      String name,
      List<TableColumn> columns,
      List<Constraint> constraints,
      @Nullable View view) {}

  /** Tells whether the tables are still as planning saw them. */
  public boolean isValid(TableResolver resolver) {
    for (TableUse use : tables) {
      Relation current = resolver.relation(use.reference());
      if (!current.location().schema().equals(use.schema())
          || !current.location().name().equals(use.name())
          || !current.columns().equals(use.columns())
          || !Constraints.listOf(current).equals(use.constraints())
          || !Objects.equals(current instanceof View ? current : null, use.view())) {
        return false;
      }
    }
    return true;
  }

  /** Returns a plan for some of the result's columns. Over a plain scan it reads no others. */
  public PlanNode select(List<Integer> positions) {
    if (!(MeasuredNode.unwrap(root) instanceof ProjectNode project)
        || !(MeasuredNode.unwrap(project.input()) instanceof TableScanNode scan)
        || scan.countOnly()) {
      List<DataType> types = root.outputTypes();
      return new ProjectNode(
          root, positions.stream().<Expression>map(i -> new ColumnRef(i, types.get(i))).toList());
    }
    ScanRequest all = scan.request();
    return ProjectNode.overUsed(
        positions.stream().map(project.expressions()::get).toList(),
        used -> {
          List<Expression> outputs = used.stream().map(all.outputs()::get).toList();
          return new TableScanNode(
              scan.table(),
              new ScanRequest(outputs, all.filter(), all.order(), all.offset(), all.limit()),
              false);
        });
  }
}
