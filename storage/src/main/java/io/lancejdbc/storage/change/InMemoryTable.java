package io.lancejdbc.storage.change;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.StoredVersion;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a temporary table where Lance has no library: an overlay over no rows. */
record InMemoryTable(
    @Override TableLocation location,
    @Override StoredSchema schema,
    @Override long version,
    Overlay rows,
    InMemoryTables owner)
    implements StoredVersion {
  @Override
  public RowWriter writer() {
    return (delta, context) -> {
      RowEncoder encoder = new RowEncoder(location, arrowFields());
      Operator stored = Streams.map(delta.inserted(), context.cancellation(), encoder::asStored);
      Overlay next = rows.with(delta.inserting(stored));
      return () -> publish(next);
    };
  }

  private void publish(Overlay next) {
    owner.replace(this, new InMemoryTable(location, schema, version + 1, next, owner));
  }

  @Override
  public Definitions definitions(ExecutionContext context) {
    return new Definitions() {
      @Override
      public List<String> truncate() {
        publish(rows.cleared());
        return List.of();
      }

      @Override
      public void setComment(@Nullable String comment) {
        throw unsupported();
      }

      @Override
      public ColumnChanges columns() {
        throw unsupported();
      }

      @Override
      public long replace(TableDefinition definition, Operator source, boolean readsItself) {
        throw unsupported();
      }
    };
  }

  @Override
  public TableOptions options(Cancellation cancellation) {
    return TableOptions.UNKNOWN;
  }

  @Override
  public long rowCount() {
    return rows.netRows();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return new OverlayScan(this, rows, request, null, false).rows();
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return new OverlayScan(this, rows, ScanRequest.counting(filter), null, false).count();
  }

  @Override
  public void close() {}
}
