package io.lancejdbc.storage.change;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** One version of a temporary table where Lance has no library: an overlay over no rows. */
final class InMemoryTable implements Table {
  private final TableLocation location;
  private final Version state;
  private final InMemoryTables owner;

  /** What a table holds between two changes. */
  record Version(
      long number,
      List<Field> fields,
      List<TableColumn> columns,
      List<String> key,
      @Nullable String comment,
      Overlay rows) {}

  InMemoryTable(TableLocation location, Version state, InMemoryTables owner) {
    this.location = location;
    this.state = state;
    this.owner = owner;
  }

  @Override
  public TableLocation location() {
    return location;
  }

  @Override
  public RowWriter writer() {
    return (delta, context) -> {
      RowEncoder encoder = new RowEncoder(location, arrowFields());
      Operator stored = Streams.map(delta.inserted(), context.cancellation(), encoder::asStored);
      Overlay next = state.rows().with(delta.inserting(stored));
      return () -> publish(next);
    };
  }

  private void publish(Overlay rows) {
    owner.replace(
        location,
        state,
        new Version(
            version() + 1, state.fields(), state.columns(), state.key(), state.comment(), rows));
  }

  @Override
  public Definitions definitions(ExecutionContext context) {
    return new Definitions() {
      @Override
      public List<String> truncate() {
        publish(state.rows().cleared());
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
      public long replace(TableDefinition definition, Operator rows, boolean readsItself) {
        throw unsupported();
      }
    };
  }

  @Override
  public TableOptions options(Cancellation cancellation) {
    return TableOptions.UNKNOWN;
  }

  @Override
  public long version() {
    return state.number();
  }

  @Override
  public List<TableColumn> columns() {
    return state.columns();
  }

  @Override
  public List<Field> arrowFields() {
    return state.fields();
  }

  @Override
  public @Nullable String comment() {
    return state.comment();
  }

  @Override
  public List<String> primaryKey() {
    return state.key();
  }

  @Override
  public long rowCount() {
    return state.rows().netRows();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return new OverlayScan(this, state.rows(), request, null, false).rows();
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return new OverlayScan(this, state.rows(), ScanRequest.counting(filter), null, false).count();
  }

  @Override
  public void close() {}
}
