package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.index.DirectIndexes;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.table.StaticTable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** One statement's reference to a version of a table. */
public final class LanceSnapshot implements StaticTable {
  private final NativeTables owner;
  private final TableLocation location;
  private final RefCounted<TableVersion> version;
  private final Cancellation cancellation;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Runnable leave;

  /** The only rows that this snapshot shows; null for all. */
  private final @Nullable Fragments part;

  LanceSnapshot(
      NativeTables owner,
      TableLocation location,
      RefCounted<TableVersion> version,
      Cancellation cancellation) {
    this(owner, location, version, cancellation, null);
  }

  LanceSnapshot(
      NativeTables owner,
      TableLocation location,
      RefCounted<TableVersion> version,
      Cancellation cancellation,
      @Nullable Fragments part) {
    this.part = part;
    this.owner = owner;
    this.location = location;
    this.version = version;
    this.cancellation = cancellation;
    this.leave = OpenVersions.add(version(), version.get().identity().committed());
  }

  private LanceSnapshot(LanceSnapshot whole, Fragments part) {
    this.part = part;
    this.owner = whole.owner;
    this.location = whole.location;
    this.version = whole.version;
    this.cancellation = whole.cancellation;
    this.leave = () -> {};
    closed.set(true);
  }

  /** Returns a view of some fragments, which owns nothing and lasts as long as this snapshot. */
  LanceSnapshot showing(Fragments fragments) {
    return new LanceSnapshot(this, fragments);
  }

  @Override
  public TableLocation location() {
    return location;
  }

  @Override
  public long version() {
    return version.get().identity().number();
  }

  @Override
  public List<TableColumn> columns() {
    return schema().columns();
  }

  @Override
  public List<Field> arrowFields() {
    return schema().fields();
  }

  @Override
  public long rowCount() {
    return fragments().rowCount();
  }

  @Override
  public @Nullable String comment() {
    return schema().comment();
  }

  @Override
  public List<String> primaryKey() {
    return schema().primaryKey();
  }

  @Override
  public List<TableIndex> indexes() {
    return storedIndexes().stream().map(StoredIndex::describe).toList();
  }

  @Override
  public IndexAccess indexAccess() {
    return new DirectIndexes(Objects.requireNonNull(SnapshotSearch.of(this)));
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return new ScanNode(this, request, pushdown);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return new CountNode(this, filter, pushdown);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      leave.run();
      version.release();
    }
  }

  NativeTables owner() {
    return owner;
  }

  RefCounted<TableVersion> handle() {
    return version;
  }

  public StoredSchema schema() {
    return version.get().schema();
  }

  Fragments fragments() {
    Fragments known = part != null ? part : version.get().knownFragments();
    return known != null
        ? known
        : NativeCalls.call(version, location, cancellation, TableVersion::readFragments);
  }

  public List<StoredIndex> storedIndexes() {
    // An index answers for the whole table.
    List<StoredIndex> known = part != null ? List.of() : version.get().knownIndexes();
    return known != null
        ? known
        : NativeCalls.call(version, location, cancellation, TableVersion::readIndexes);
  }

  public boolean isRemote() {
    return location.uri().contains("://") && !location.uri().startsWith("file");
  }
}
