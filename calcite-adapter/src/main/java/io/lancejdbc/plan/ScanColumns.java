package io.lancejdbc.plan;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.ScanRequest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the columns and struct fields that one scan must read. */
final class ScanColumns {
  private final Step.Scan scan;
  private final Map<Expression, ColumnRef> outputs = new LinkedHashMap<>();

  ScanColumns(Step.Scan scan) {
    this.scan = scan;
  }

  /** Rewrites an expression to read the scan's outputs, and adds any outputs that it needs. */
  Expression read(Expression expression) {
    return Conditions.replace(
        Conditions.inline(expression, scan.request().outputs()),
        part ->
            isStored(part)
                ? outputs.computeIfAbsent(
                    part, unused -> new ColumnRef(outputs.size(), part.type(), name(part)))
                : null);
  }

  /** Returns the scan, whose columns are numbered as {@link #read} numbered them. */
  Translated translate() {
    ScanRequest all = scan.request();
    ScanRequest request =
        new ScanRequest(
            List.copyOf(outputs.keySet()), all.filter(), all.order(), all.offset(), all.limit());
    Map<Integer, ColumnRef> columns = new HashMap<>();
    outputs.values().forEach(column -> columns.put(column.index(), column));
    return new Translated(new TableScanNode(scan.table(), request, false), columns);
  }

  private static boolean isStored(Expression expression) {
    return expression instanceof ColumnRef
        || (expression instanceof Call call
            && call.name().equals("field")
            && call.argument(0).type().kind() == TypeKind.STRUCT
            && isStored(call.argument(0)));
  }

  private static String name(Expression stored) {
    return stored instanceof Call call
        ? name(call.argument(0)) + "." + ((Constant) call.argument(1)).value()
        : ((ColumnRef) stored).name();
  }
}
