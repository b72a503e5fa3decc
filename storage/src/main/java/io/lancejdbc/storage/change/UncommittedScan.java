package io.lancejdbc.storage.change;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.DescribedNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.UnionNode;
import io.lancejdbc.engine.operator.ValuesNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a scan of a {@link UncommittedTable}: the stored rows that are left, and then the new ones.
 */
public final class UncommittedScan {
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

  private final UncommittedTable table;
  private final ScanRequest request;
  private final List<TableColumn> all;

  /** The columns that both sources give; the last is the address. */
  private final List<Integer> read;

  private final PlanNode stored;
  private final PlanNode matching;

  UncommittedScan(UncommittedTable table, ScanRequest request, PushdownMode pushdown) {
    this.table = table;
    this.request = request;
    all = Stream.concat(table.columns().stream(), TableSnapshot.HIDDEN_COLUMNS.stream()).toList();
    List<Expression> terms =
        request.filter() == null ? List.of() : Expressions.terms(request.filter(), "and");
    Map<Boolean, List<Expression>> early =
        terms.stream()
            .collect(
                Collectors.partitioningBy(term -> table.deleted().size() == 0 || isHarmless(term)));
    Expression first = allOf(Objects.requireNonNull(early.get(true)));
    Expression last = allOf(Objects.requireNonNull(early.get(false)));
    BitSet used = new BitSet();
    Stream.concat(request.outputs().stream(), Stream.ofNullable(last))
        .forEach(expression -> used.or(Expressions.columns(expression)));
    request.order().forEach(key -> used.set(key.column()));
    used.clear(address(table).index());
    read = IntStream.concat(used.stream(), IntStream.of(address(table).index())).boxed().toList();
    List<Expression> columns = read.stream().map(this::column).toList();
    stored = table.base().scan(new ScanRequest(columns, first, List.of(), null, null), pushdown);
    List<DataType> types = all.stream().map(TableColumn::type).toList();
    PlanNode added = new MappedNode(table.added(), types, UncommittedScan::withHiddenColumns);
    PlanNode fresh = new ProjectNode(FilterNode.over(added, first), columns);
    PlanNode both = table.hidesStored() ? fresh : new UnionNode(List.of(stored, fresh));
    matching =
        FilterNode.over(
            MappedNode.without(both, table.deleted()), last == null ? null : overRead(last));
  }

  public static ColumnRef address(TableSnapshot table) {
    return new ColumnRef(table.columns().size() + 1, DataType.BIGINT, "_rowaddr");
  }

  static @Nullable Expression allOf(List<Expression> terms) {
    return terms.size() > 1 ? Functions.call("and", terms) : Iterables.getFirst(terms, null);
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
    return read.stream().map(position -> all.get(position).name()).toList();
  }

  private Expression column(int position) {
    return new ColumnRef(position, all.get(position).type(), all.get(position).name());
  }

  private Expression overRead(Expression expression) {
    return Expressions.mapColumns(expression, position -> read.indexOf(position));
  }

  private static boolean isHarmless(Expression expression) {
    return !(expression instanceof Call call)
        || Expressions.columns(call).isEmpty()
        || (HARMLESS.contains(call.name())
            && call.arguments().stream().allMatch(UncommittedScan::isHarmless));
  }

  /** A new row's address serves as its id too. */
  private static Batch withHiddenColumns(Batch rows) {
    List<Column> columns = new ArrayList<>(rows.columns());
    Column addresses = columns.get(columns.size() - 1);
    columns.add(addresses);
    columns.add(
        ArrowColumn.computed(
            DataType.BIGINT,
            rows.size(),
            row -> false,
            row -> (long) AddressSet.fragmentOf(addresses.getLong(row))));
    return new Batch(columns, rows.size());
  }

  /** Shows a plan as the scan of the stored rows. */
  private PlanNode described(PlanNode plan) {
    return new DescribedNode(
        plan, context -> stored.describe(context) + " with uncommitted changes");
  }
}
