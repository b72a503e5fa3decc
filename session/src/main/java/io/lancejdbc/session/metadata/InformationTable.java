package io.lancejdbc.session.metadata;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.DescribedNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view of {@code information_schema} as the planner sees it. Each scan reads the catalog anew.
 */
public record InformationTable(InformationView view, CatalogMetadata metadata) implements Table {
  /** A guess for the order of joins, since counting could open every table. */
  private static final int ESTIMATED_ROWS = 1000;

  private QueryException notStored() {
    return SqlState.WRONG_OBJECT_TYPE.error(
        location() + " is a view: it can only be queried, and has no versions or row ids");
  }

  @Override
  public TableLocation location() {
    return view.location();
  }

  @Override
  public long version() {
    throw notStored();
  }

  @Override
  public List<TableColumn> columns() {
    return view.columns();
  }

  @Override
  public RowWriter writer() {
    throw notStored();
  }

  @Override
  public long rowCount() {
    return ESTIMATED_ROWS;
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    PlanNode source = source(request);
    PlanNode node =
        request.limited(FilterNode.over(source, request.filter()), request.order(), names());
    return new DescribedNode(new ProjectNode(node, request.outputs()), source::describe);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    PlanNode source = source(ScanRequest.counting(filter));

    return new DescribedNode(
        new AggregateNode(
            FilterNode.over(source, filter),
            List.of(),
            List.of(AggregateSpec.countOfRows()),
            names()),
        source::describe);
  }

  private PlanNode source(ScanRequest request) {
    int columnsRead = request.columns().length();
    if (columnsRead > columns().size()) {
      throw notStored();
    }
    return new InformationScan(view, metadata, request.filter(), columnsRead);
  }

  private List<String> names() {
    return columns().stream().map(TableColumn::name).toList();
  }

  @Override
  public void close() {}
}
