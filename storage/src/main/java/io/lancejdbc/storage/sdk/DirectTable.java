package io.lancejdbc.storage.sdk;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.storage.DerivedSnapshot;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.define.DirectDefinitions;
import io.lancejdbc.storage.sdk.history.DirectHistory;
import io.lancejdbc.storage.sdk.index.DirectIndexes;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.write.RowCommit;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.Splits;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a table that the SDK reads and writes in its storage. */
public final class DirectTable extends DerivedSnapshot implements Table, Splits {
  private final LanceSnapshot snapshot;

  /** Takes over a snapshot. */
  public DirectTable(LanceSnapshot snapshot) {
    super(snapshot);
    this.snapshot = snapshot;
  }

  @Override
  public long rowCount() {
    return snapshot.rowCount();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return snapshot.scan(request, pushdown);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return snapshot.count(filter, pushdown);
  }

  @Override
  public @Nullable TableSnapshot pruned(
      ColumnRef column, KeyRange range, ExecutionContext context) {
    return snapshot.pruned(column, range, context);
  }

  @Override
  public IndexAccess indexAccess() {
    return new DirectIndexes(new SnapshotSearch(snapshot));
  }

  @Override
  public RowWriter writer() {
    return (delta, context) -> RowCommit.prepare(snapshot, delta, context);
  }

  @Override
  public Definitions definitions(ExecutionContext context) {
    return new DirectDefinitions(snapshot, context);
  }

  @Override
  public History history(Cancellation cancellation) {
    return new DirectHistory(snapshot, this, cancellation);
  }

  @Override
  public TableOptions options(Cancellation cancellation) {
    return DirectDefinitions.options(snapshot, cancellation);
  }

  @Override
  public String commitId() {
    return snapshot.committed().toString();
  }

  @Override
  public Splits splits() {
    return this;
  }

  @Override
  public List<Integer> fragmentIds() {
    return snapshot.fragmentIds();
  }

  @Override
  public Table openFragment(int id, Cancellation cancellation) {
    return new DirectTable(snapshot.openFragment(id, cancellation));
  }

  @Override
  public void close() {
    snapshot.close();
  }
}
