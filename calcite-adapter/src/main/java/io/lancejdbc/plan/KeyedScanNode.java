package io.lancejdbc.plan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.join.JoinKey;
import io.lancejdbc.engine.join.JoinType;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.SharedNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.rows.ListedKeys;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Reads the large side of a join by look-ups of the small side's keys. It falls back to a full scan
 * if there are too many keys.
 *
 * @param column the indexed column, as the scan's request numbers it
 * @param keys gives one column, of that column's type
 */
record KeyedScanNode(TableScanNode scan, ColumnRef column, PlanNode keys) implements PlanNode {
  private static final int MAX_KEYS = 5_000;

  /** Looking one key up costs as much as reading about this many rows in sequence. */
  private static final int ROWS_PER_LOOKUP = 200;

  private static final Set<String> LOOKUP_INDEXES = Set.of("BTREE", "BITMAP");

  /**
   * Returns the two sides of a join, one as look-ups of the other's keys if that is likely faster.
   */
  static List<PlanNode> sides(
      Translator translator,
      RelNode join,
      JoinType type,
      List<JoinKey> keys,
      PlanNode left,
      PlanNode right) {
    List<PlanNode> sides = new ArrayList<>(List.of(left, right));
    if (translator.repetition().repeats(join)) {
      return sides;
    }
    for (int large = 1; large >= 0; large--) {
      boolean keepsUnmatched =
          large == 0
              ? type != JoinType.INNER && type != JoinType.SEMI && type != JoinType.RIGHT
              : type == JoinType.RIGHT || type == JoinType.FULL;
      if (keepsUnmatched
          || !(MeasuredNode.unwrap(sides.get(large)) instanceof TableScanNode scan)) {
        continue;
      }
      Table table = translator.tables().resolve(scan.table());
      if (translator.estimates().rows(join.getInput(1 - large)) > maxKeys(table)) {
        continue;
      }
      for (JoinKey key : keys) {
        ColumnRef column = indexedColumn(large == 0 ? key.left() : key.right(), scan, table);
        Expression value = large == 0 ? key.right() : key.left();
        if (column != null && !key.nullsEqual() && !Expressions.isVolatile(value)) {
          PlanNode small = new SharedNode(new Object(), sides.get(1 - large));
          PlanNode values = new ProjectNode(small, List.of(value));
          sides.set(1 - large, small);
          sides.set(large, translator.measured(new KeyedScanNode(scan, column, values)));
          return sides;
        }
      }
    }
    return sides;
  }

  private static long maxKeys(Table table) {
    return Math.min(MAX_KEYS, table.rowCount() / ROWS_PER_LOOKUP);
  }

  private static @Nullable ColumnRef indexedColumn(
      Expression key, TableScanNode scan, Table table) {
    ScanRequest request = scan.request();
    Expression read = key;
    if (Expressions.isCall(key, "cast") && key.type().isInteger()) {
      read = ((Call) key).argument(0);
    }
    if (scan.countOnly()
        || request.limit() != null
        || request.offset() != null
        || !(read instanceof ColumnRef output)
        || !(output.type().equals(key.type()) || output.type().isInteger())
        || !(request.outputs().get(output.index()) instanceof ColumnRef stored)
        || stored.index() >= table.columns().size()) {
      return null;
    }
    List<String> name = List.of(table.columns().get(stored.index()).name());
    return ListedKeys.declaredKeys(table).contains(List.of(stored.index()))
            || table.indexes().stream()
                .anyMatch(
                    index ->
                        LOOKUP_INDEXES.contains(index.method()) && index.columns().equals(name))
        ? stored
        : null;
  }

  @Override
  public List<DataType> outputTypes() {
    return scan.outputTypes();
  }

  @Override
  public String describe(ExecutionContext context) {
    return scan.describe(context) + " index_lookup=" + column.name();
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.lazy(() -> narrowed(context).open(context));
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return narrowed(context).openParallel(context, limit);
  }

  private PlanNode narrowed(ExecutionContext context) {
    long max = maxKeys(context.service(TableResolver.class).resolve(scan.table()));
    Set<Expression> list = new LinkedHashSet<>(List.of(column));
    long rows = 0;
    try (Operator source = keys.open(context)) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        rows += batch.size();
        if (rows > max) {
          return scan;
        }
        Column values = batch.column(0);
        for (int row = 0; row < batch.size(); row++) {
          if (!values.isNull(row)) {
            list.add(new Constant(values.get(row), values.type()));
          }
        }
      }
    }
    ScanRequest request = scan.request();
    List<Expression> terms = new ArrayList<>();
    Stream.ofNullable(request.filter()).forEach(terms::add);
    terms.add(list.size() == 1 ? Constant.FALSE : Functions.call("in", List.copyOf(list)));
    return new TableScanNode(
        scan.table(),
        new ScanRequest(request.outputs(), Conditions.and(terms), List.of(), null, null),
        false);
  }
}
