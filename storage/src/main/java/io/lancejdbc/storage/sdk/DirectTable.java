package io.lancejdbc.storage.sdk;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.rows.MovedRows;
import io.lancejdbc.storage.commit.rows.RowCommit;
import io.lancejdbc.storage.define.Backfill;
import io.lancejdbc.storage.define.DirectDefinitions;
import io.lancejdbc.storage.history.DirectHistory;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.sdk.index.DirectIndexes;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.table.ColumnUpdate;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableOptions;
import io.lancejdbc.storage.table.TableProperties;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One version of a table that this process reads and writes in its storage. */
final class DirectTable extends LanceSnapshot {
  private final NativeTables owner;

  DirectTable(
      NativeTables owner,
      TableLocation location,
      RefCounted<TableVersion> version,
      boolean borrowed,
      @Nullable Fragments part,
      Cancellation cancellation) {
    super(location, version, borrowed, part, cancellation);
    this.owner = owner;
  }

  @Override
  protected LanceSnapshot sibling(
      RefCounted<TableVersion> other,
      boolean borrowed,
      @Nullable Fragments shown,
      Cancellation signal) {
    return new DirectTable(owner, location(), other, borrowed, shown, signal);
  }

  @Override
  protected boolean isConnectionClosed() {
    return owner.isClosed();
  }

  @Override
  public IndexAccess indexAccess() {
    return new DirectIndexes(this);
  }

  @Override
  public RowWriter writer() {
    return RowCommit.writer(this);
  }

  @Override
  public LongUnaryOperator follow(AddressSet rows, Table later, ExecutionContext context) {
    return later instanceof LanceSnapshot stored
        ? MovedRows.follow(this, stored, rows, context)
        : super.follow(rows, later, context);
  }

  @Override
  public @Nullable ColumnUpdate columnUpdate(List<Integer> columns) {
    return Backfill.of(this, columns);
  }

  @Override
  public Definitions definitions(ExecutionContext context) {
    return new DirectDefinitions(this, context);
  }

  @Override
  public History history(Cancellation signal) {
    return new DirectHistory(this, signal);
  }

  @Override
  public TableOptions options(Cancellation signal) {
    TableManifest manifest = manifest();
    return new TableOptions(
        manifest.fileVersion(),
        FragmentTarget.rowsPerFile(manifest.config()),
        manifest.hasStableRowIds(),
        TableProperties.retain(manifest.config()));
  }

  @Override
  public Map<String, String> properties() {
    return TableProperties.shown(manifest().config());
  }
}
