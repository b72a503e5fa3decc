package io.lancejdbc.storage.change;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.DescribedNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.UnionNode;
import io.lancejdbc.engine.operator.ValuesNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.ListedKeys;
import io.lancejdbc.storage.rows.MappedNode;
import io.lancejdbc.storage.rows.SourceNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a scan of an {@link Overlay}: the committed rows that are left, then the inserted ones. */
final class OverlayScan {
  private static final int MAX_SCANNED_ROWS = 1_000;

  /** Only conditions that cannot fail may see rows that are deleted. */
  private static final Set<String> HARMLESS =
      Set.of(
          "and",
          "or",
          "not",
          "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "in",
          "is_null",
          "is_not_null",
          "is_distinct_from",
          "is_not_distinct_from",
          "is_true",
          "is_not_true",
          "is_false",
          "is_not_false");

  private final TableSnapshot table;
  private final ScanRequest request;

  /** The columns that both sources give; the last is the address. */
  private final List<Integer> read;

  private final PlanNode committed;
  private final PlanNode matching;

  /**
   * Plans a scan of a table.
   *
   * @param base gives the scan of the committed rows
   * @param readsBase false if that scan only describes the plan
   */
  OverlayScan(
      TableSnapshot table,
      Overlay overlay,
      ScanRequest request,
      Function<ScanRequest, PlanNode> base,
      boolean readsBase) {
    this.table = table;
    this.request = request;
    List<Expression> terms =
        request.filter() == null ? List.of() : Expressions.terms(request.filter(), "and");
    Map<Boolean, List<Expression>> early =
        terms.stream()
            .collect(
                Collectors.partitioningBy(
                    term -> overlay.deleted().size() == 0 || isHarmless(term)));
    Expression first = FilterSplit.allOf(Objects.requireNonNull(early.get(true)));
    Expression last = FilterSplit.allOf(Objects.requireNonNull(early.get(false)));

    int address = table.rowAddress().index();
    BitSet used = new ScanRequest(request.outputs(), last, request.order(), null, null).columns();
    used.clear(address);
    read = IntStream.concat(used.stream(), IntStream.of(address)).boxed().toList();
    List<Expression> columns = table.columnsAt(read);

    committed = base.apply(ScanRequest.of(columns, first));
    List<DataType> types =
        Stream.concat(table.columns().stream(), table.hiddenColumns().stream())
            .map(TableColumn::type)
            .toList();
    PlanNode inserted =
        new MappedNode(
            new SourceNode(
                overlay.inserted().outputTypes(), context -> candidates(overlay, first, context)),
            types,
            OverlayScan::withHiddenColumns);
    PlanNode rows = new ProjectNode(FilterNode.over(inserted, first), columns);
    if (readsBase) {
      rows = new UnionNode(List.of(committed, rows));
    }
    matching =
        FilterNode.over(
            MappedNode.without(rows, overlay.deleted()), last == null ? null : overRead(last));
  }

  /** Returns at least the inserted rows that pass a filter. */
  private Operator candidates(
      Overlay overlay, @Nullable Expression filter, ExecutionContext context) {
    ListedKeys keys =
        filter == null || overlay.insertedCount() <= MAX_SCANNED_ROWS
            ? null
            : ListedKeys.of(table, Expressions.terms(Evaluators.bind(filter, context), "and"));
    if (keys == null) {
      return overlay.inserted().read();
    }
    return overlay
        .inserted()
        .find(keys.areAddressesIn(table) ? List.of(table.columns().size()) : keys.columns(), keys);
  }

  PlanNode rows() {
    List<SortKey> keys = new ArrayList<>(request.orderOver(read));
    keys.add(new SortKey(read.size() - 1, false, false));
    PlanNode node = request.limited(matching, keys, names());
    return described(
        new ProjectNode(node, request.outputs().stream().map(this::overRead).toList()));
  }

  PlanNode count() {
    if (request.filter() == null) {
      List<Expression> row = List.of(new Constant(table.rowCount(), DataType.BIGINT));
      return described(new ValuesNode(List.of(DataType.BIGINT), List.of(row)));
    }
    return described(
        new AggregateNode(matching, List.of(), List.of(AggregateSpec.countOfRows()), names()));
  }

  private List<String> names() {
    return read.stream().map(position -> table.column(position).name()).toList();
  }

  private Expression overRead(Expression expression) {
    return Expressions.mapColumns(expression, position -> read.indexOf(position));
  }

  private static boolean isHarmless(Expression expression) {
    return !(expression instanceof Call call)
        || Expressions.columns(call).isEmpty()
        || (HARMLESS.contains(call.name())
            && call.arguments().stream().allMatch(OverlayScan::isHarmless));
  }

  /** A new row's address serves as its id too. */
  private static Batch withHiddenColumns(Batch rows) {
    List<Column> columns = new ArrayList<>(rows.columns());
    Column addresses = columns.get(columns.size() - 1);
    columns.add(addresses);
    columns.add(StoredPath.fragmentIds(addresses));
    return new Batch(columns, rows.size());
  }

  /** Shows a plan as the scan of the committed rows. */
  private PlanNode described(PlanNode plan) {
    return new DescribedNode(
        plan, context -> committed.describe(context) + " with uncommitted changes");
  }
}
