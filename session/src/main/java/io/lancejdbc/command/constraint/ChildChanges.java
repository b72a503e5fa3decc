package io.lancejdbc.command.constraint;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.Constraint.Action;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Works out what {@code CASCADE}, {@code SET NULL} and {@code SET DEFAULT} do to a child. */
record ChildChanges(ForeignKeys.Link link, ExecutionContext execution) {
  RowChanges of(ChangedKeys.Removal removal) {
    Table child = link.child();
    boolean deletes = removal.action() == Action.CASCADE && removal.deleted();
    int width = deletes ? 0 : child.columns().size();
    List<Expression> read = new ArrayList<>(List.of(child.rowAddress()));
    read.addAll(child.columnsAt(IntStream.range(0, width).boxed().toList()));
    RowKey key = new LinkKeys(link).inChild();
    PlanNode found = removal.keys().rowsIn(child, key, read, execution);

    // The rows have the key, the address, the old values, and for a cascade the new key.
    IntFunction<Expression> at =
        i -> new ColumnRef(key.parts().size() + i, found.outputTypes().get(key.parts().size() + i));
    List<Expression> outputs =
        new ArrayList<>(List.of(at.apply(0), deletes ? Constant.FALSE : Constant.TRUE));
    List<Integer> assigned = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      TableColumn column = child.columns().get(i);
      int part = link.key().columns().indexOf(column.name());
      if (part < 0) {
        outputs.add(at.apply(1 + i));
        continue;
      }
      assigned.add(i);
      outputs.add(
          switch (removal.action()) {
            case CASCADE -> Casts.assign(at.apply(1 + width + part), column.type());
            case SET_DEFAULT -> StandaloneExpressions.defaultOf(child, column);
            default -> new Constant(null, column.type());
          });
    }
    Operator rows = new ProjectNode(found, outputs).open(execution);
    return deletes
        ? new RowChanges(rows, RowChanges.Kind.DELETE, false, false, null)
        : new RowChanges(rows, RowChanges.Kind.ANY, true, false, assigned);
  }
}
