package io.lancejdbc.storage.server;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.ReadColumns;
import io.lancejdbc.storage.filter.ScanParts;
import io.lancejdbc.storage.filter.StoredPath;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan or a count, which divides its work between a server and the engine for each execution. */
record ServerScan(ServerTable table, ScanRequest request, PushdownMode mode, boolean counts)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return counts ? List.of(DataType.BIGINT) : Expressions.types(request.outputs());
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public List<Expression> expressions() {
    return request.expressions();
  }

  @Override
  public String describe(ExecutionContext context) {
    FilterSplit filter = split(context, true);
    List<String> parts = new ArrayList<>();
    parts.add((counts ? "LanceCount" : "LanceScan") + " table=" + table.location() + " via=server");
    parts.add("columns=" + columns(filter).paths());
    if (!filter.pushed().isEmpty()) {
      parts.add("pushed=" + ScanParts.texts(filter.pushed()));
    }
    if (!filter.residual().isEmpty()) {
      parts.add("residual=" + ScanParts.texts(filter.residual()));
    }
    String prefix = pushesLimit(filter) ? "" : "residual_";
    Expression offset = ScanParts.bindCount(request.offset(), context);
    Expression limit = ScanParts.bindCount(request.limit(), context);
    parts.addAll(ScanParts.describeLimit(prefix, request.order(), offset, limit, table.schema()));
    return String.join(" ", parts);
  }

  @Override
  public Operator open(ExecutionContext context) {
    FilterSplit filter = split(context, false);
    if (!counts) {
      return rows(filter, context).open(context);
    }
    return ScanParts.countRow(() -> count(filter, context));
  }

  private long count(FilterSplit filter, ExecutionContext context) {
    if (filter.residual().isEmpty() && !filter.impossible()) {
      return filter.text() == null ? table.rowCount() : table.countWhere(filter.text().text());
    }
    AtomicLong count = new AtomicLong();
    Streams.drain(
        context, rows(filter, context).open(context), batch -> count.addAndGet(batch.size()));
    return count.get();
  }

  private FilterSplit split(ExecutionContext context, boolean describing) {
    Expression filter =
        request.filter() == null ? null : Evaluators.bind(request.filter(), context);
    return table
        .filters()
        .split(filter, table.shownIds() == null ? mode : PushdownMode.NEVER, describing);
  }

  private boolean pushesLimit(FilterSplit filter) {
    return mode != PushdownMode.NEVER
        && table.shownIds() == null
        && request.order().isEmpty()
        && filter.residual().isEmpty();
  }

  private ReadColumns columns(FilterSplit filter) {
    Stream<Expression> keys = request.order().stream().map(key -> table.column(key.column()));
    return new ReadColumns(
        Stream.concat(Stream.concat(request.outputs().stream(), filter.residual().stream()), keys)
            .toList(),
        table.schema());
  }

  private PlanNode rows(FilterSplit filter, ExecutionContext context) {
    ReadColumns read = columns(filter);
    List<StoredPath> layout = new ArrayList<>(read.paths());
    if (!request.order().isEmpty() && !layout.contains(StoredPath.ROW_ADDRESS)) {
      layout.add(StoredPath.ROW_ADDRESS);
    }
    Expression offset = ScanParts.bindCount(request.offset(), context);
    Expression limit = ScanParts.bindCount(request.limit(), context);
    long skipped = offset == null ? 0 : ScanParts.valueOf(offset, -1);
    long wanted = limit == null ? ScanParts.NO_LIMIT : ScanParts.valueOf(limit, -1);
    boolean pushed =
        pushesLimit(filter) && skipped >= 0 && skipped <= Integer.MAX_VALUE && wanted >= 0;
    PlanNode node =
        new Pages(
            table,
            List.copyOf(layout),
            filter.text() == null ? null : filter.text().text(),
            pushed ? skipped : 0,
            filter.impossible() ? 0 : pushed ? wanted : ScanParts.NO_LIMIT);
    node = FilterNode.over(node, ScanParts.allOf(read.rewrite(filter.residual(), layout)));
    if (!request.order().isEmpty()) {
      node = ScanParts.top(node, layout, request, offset, table.schema());
    } else if (!pushed && (offset != null || limit != null)) {
      node = new LimitNode(node, offset, limit);
    }
    return new ProjectNode(node, read.rewrite(request.outputs(), layout));
  }

  private record Pages(
      ServerTable table, List<StoredPath> columns, @Nullable String filter, long offset, long limit)
      implements PlanNode {
    @Override
    public List<DataType> outputTypes() {
      return columns.stream().map(StoredPath::type).toList();
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }

    @Override
    public String describe(ExecutionContext context) {
      return "LanceRead table=" + table.location();
    }

    @Override
    public Operator open(ExecutionContext context) {
      return new ServerPages(table, columns, filter, offset, limit, context.cancellation());
    }
  }
}
