package io.lancejdbc.session;

import io.lancejdbc.catalog.PushdownMode;
import io.lancejdbc.catalog.ScanRequest;
import io.lancejdbc.catalog.TableColumn;
import io.lancejdbc.catalog.TableLocation;
import io.lancejdbc.catalog.TableSnapshot;
import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.aggregate.Aggregates;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.DescribedNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.sort.TopNNode;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view of {@code information_schema} as the planner sees it. Each scan reads the catalog anew.
 */
record InformationTable(InformationView view, CatalogMetadata metadata) implements TableSnapshot {
  /** A guess for the order of joins, since counting could open every table. */
  private static final int ESTIMATED_ROWS = 1000;

  /** Returns the error for a statement that needs a stored table. */
  QueryException notStored() {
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
  public long rowCount() {
    return ESTIMATED_ROWS;
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    PlanNode source = source(request);
    PlanNode node = filtered(source, request.filter());
    if (!request.order().isEmpty()) {
      Expression limit = Objects.requireNonNull(request.limit());
      node = new TopNNode(node, request.order(), request.offset(), limit, names());
    } else if (request.offset() != null || request.limit() != null) {
      node = new LimitNode(node, request.offset(), request.limit());
    }
    return new DescribedNode(new ProjectNode(node, request.outputs()), source::describe);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    PlanNode source = source(new ScanRequest(List.of(), filter, List.of(), null, null));
    AggregateSpec count =
        new AggregateSpec(Aggregates.resolve("count", List.of()), List.of(), false, -1, List.of());
    return new DescribedNode(
        new AggregateNode(filtered(source, filter), List.of(), List.of(count), names()),
        source::describe);
  }

  private PlanNode source(ScanRequest request) {
    Expression filter = request.filter();
    BitSet used = filter == null ? new BitSet() : Expressions.columns(filter);
    request.outputs().forEach(output -> used.or(Expressions.columns(output)));
    request.order().forEach(key -> used.set(key.column()));
    if (used.length() > columns().size()) {
      throw notStored();
    }
    return new InformationScan(view, metadata, filter, used.length());
  }

  private static PlanNode filtered(PlanNode source, @Nullable Expression filter) {
    return filter == null ? source : new FilterNode(source, filter);
  }

  private List<String> names() {
    return columns().stream().map(TableColumn::name).toList();
  }

  @Override
  public void close() {}
}
