package io.lancejdbc.storage.server;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.ReadColumns;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.SourceNode;
import java.util.ArrayList;
import java.util.List;

/** Divides the work of a scan between a server and the engine. */
final class ServerScan extends ScanPlan {
  private final ServerTable table;
  private final FilterSplit filter;
  private final ReadColumns read;
  private final boolean pushesLimit;

  ServerScan(
      ServerTable table,
      ScanRequest request,
      PushdownMode mode,
      ExecutionContext context,
      boolean describing) {
    super(table, table.schema(), request, context);
    this.table = table;
    boolean pushes = mode != PushdownMode.NEVER && table.shownIds() == null;
    filter =
        pushes ? table.filters().split(conjuncts(), describing) : FilterSplit.none(conjuncts());
    read = columns(request.outputs(), filter.residual());
    pushesLimit = pushes && request.order().isEmpty() && filter.residual().isEmpty();
  }

  @Override
  protected List<String> describe() {
    List<String> parts = new ArrayList<>(List.of("via=server", "columns=" + read.paths()));
    describeTerms(parts, "pushed", filter.pushed());
    describeTerms(parts, "residual", filter.residual());
    describeLimit(parts, pushesLimit);
    return parts;
  }

  @Override
  protected long count() {
    if (filter.residual().isEmpty() && !filter.impossible()) {
      return filter.text() == null ? table.rowCount() : table.countWhere(filter.pushedText());
    }
    return SourceNode.count(rows().open(context));
  }

  @Override
  protected PlanNode rows() {
    List<StoredPath> layout = layout(read.paths());
    boolean pushed =
        pushesLimit && skipped() >= 0 && skipped() <= Integer.MAX_VALUE && wanted() >= 0;
    long first = pushed ? skipped() : 0;
    long max = filter.impossible() ? 0 : pushed ? wanted() : NO_LIMIT;
    PlanNode pages =
        new SourceNode(
            layout.stream().map(StoredPath::type).toList(),
            run ->
                new ServerPages(
                    table, layout, filter.pushedText(), first, max, run.cancellation()));
    PlanNode rows =
        FilterNode.over(pages, FilterSplit.allOf(read.rewrite(filter.residual(), layout)));
    return new ProjectNode(
        pushed ? rows : limitedByEngine(rows, layout), read.rewrite(request.outputs(), layout));
  }
}
