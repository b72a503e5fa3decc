package io.lancejdbc.storage.change;

import com.google.common.base.Suppliers;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.write.Commits;
import io.lancejdbc.storage.sdk.write.RowCommit;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Splits;
import io.lancejdbc.storage.table.StaticTable;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * A stored version with uncommitted changes laid over it. It is immutable, and nothing of the
 * changes reaches the table's storage before they are committed.
 */
public final class UncommittedTable implements StaticTable {
  /** New rows are addressed as if they lay in fragments from this one on. */
  private static final int FIRST_NEW_FRAGMENT = 0x7000_0000;

  private static final int NEW_FRAGMENT_BITS = 16;

  private final Table base;
  private final RowEncoder encoder;

  /** Each has its address as its last column. */
  private final SpooledRows added;

  private final long addedCount;
  private final AddressSet deleted;
  private final boolean newKeys;
  private final boolean foundAbsent;
  private final boolean hidesStored;

  /** Begins with no changes. The base stays its owner's, and must outlast this table. */
  public UncommittedTable(TableSnapshot base, ExecutionSettings settings) {
    List<DataType> types = new ArrayList<>();
    base.columns().forEach(column -> types.add(column.type()));
    types.add(DataType.BIGINT);
    this.base = (Table) base;
    this.encoder = new RowEncoder(base.location(), Commits.fields(base));
    this.added = new SpooledRows(new Spool(types, settings));
    this.addedCount = 0;
    this.deleted = new AddressSet();
    this.newKeys = false;
    this.foundAbsent = false;
    this.hidesStored = false;
  }

  private UncommittedTable(
      UncommittedTable before,
      RowChanges changes,
      SpooledRows added,
      long addedCount,
      AddressSet deleted) {
    this.base = before.base;
    this.encoder = before.encoder;
    this.added = added;
    this.addedCount = addedCount;
    this.deleted = deleted;
    boolean adds = addedCount > before.addedCount;
    this.newKeys = before.newKeys || (adds && changes.checksKey(base));
    this.foundAbsent = before.foundAbsent || (adds && changes.findsAbsent());
    this.hidesStored = false;
  }

  private UncommittedTable(UncommittedTable whole) {
    this.base = whole.base;
    this.encoder = whole.encoder;
    this.added = whole.added;
    this.addedCount = whole.addedCount;
    this.deleted = whole.deleted;
    this.newKeys = whole.newKeys;
    this.foundAbsent = whole.foundAbsent;
    this.hidesStored = true;
  }

  /**
   * Returns this table for a statement that is known to match no stored row. Its scans and key
   * checks read the new rows alone, and a change to it gives a whole table again.
   */
  public UncommittedTable onlyAdded() {
    return new UncommittedTable(this);
  }

  boolean hidesStored() {
    return hidesStored;
  }

  public static boolean isStored(int fragment) {
    return fragment < FIRST_NEW_FRAGMENT;
  }

  @Override
  public Table base() {
    return base;
  }

  @Override
  public Table onlyInserted() {
    return onlyAdded();
  }

  @Override
  public String commitId() {
    return base.commitId();
  }

  @Override
  public Splits splits() {
    throw SqlState.REFUSED_IN_TRANSACTION.error(
        "Table " + location() + " has changes that lie in no fragment yet; commit them first");
  }

  /**
   * Returns the table after a statement that read it as some table; this one if nothing changed.
   */
  public UncommittedTable with(Table read, RowChanges changes, ExecutionContext context) {
    UncommittedTable before = read instanceof UncommittedTable same ? same : this;
    UncommittedTable after = before.with(changes, context);
    return after.equals(before) ? this : after;
  }

  public PreparedChange prepare(ExecutionContext context, boolean rerunnable) {
    return () -> commit(context, rerunnable);
  }

  /** Returns the table after a statement that read this one; this one if it changed nothing. */
  public UncommittedTable with(RowChanges changes, ExecutionContext context) {
    AddressSet going = deleted.copy();
    SpooledRows rows = added;
    long count = addedCount;
    try (Operator coming = changes.split(this, going, context.cancellation());
        NewKeys keys = changes.newKeys(this, context)) {
      for (Batch batch = coming.next(); batch != null; batch = coming.next()) {
        Batch stored = encoder.asStored(batch);
        keys.add(stored);
        rows = rows.plus(Batches.beside(stored, addresses(count, stored.size())), going::without);
        count += stored.size();
      }
      keys.checkDistinct();
      keys.checkAbsent(this, going);
    }
    return count == addedCount && going.size() == deleted.size()
        ? this
        : new UncommittedTable(this, changes, rows, count, going);
  }

  private static Batch addresses(long first, int count) {
    long[] addresses = new long[count];
    for (int i = 0; i < count; i++) {
      long fragment = FIRST_NEW_FRAGMENT + ((first + i) >>> NEW_FRAGMENT_BITS);
      addresses[i] = (fragment << Integer.SIZE) | ((first + i) & ((1 << NEW_FRAGMENT_BITS) - 1));
    }
    return new Batch(List.of(new LongColumn(DataType.BIGINT, count, addresses, null)), count);
  }

  /**
   * Commits the changes as one version, if they amount to any.
   *
   * @param rerunnable whether a conflict costs the user nothing, so that a mere doubt may cause one
   */
  public void commit(ExecutionContext context, boolean rerunnable) {
    commitTo(base, context, rerunnable);
  }

  /** Commits the changes to the base, or to a copy of its files. */
  public void commitTo(TableSnapshot target, ExecutionContext context, boolean rerunnable) {
    List<Integer> values = IntStream.range(0, columns().size()).boxed().toList();
    Supplier<Operator> rows =
        () ->
            Streams.map(
                added.read(),
                context.cancellation(),
                batch -> Batches.select(deleted.without(batch), values));
    try (NewKeys keys = new NewKeys(location(), columns(), primaryKey(), context)) {
      Supplier<NewKeys> collected =
          Suppliers.memoize(
              () -> {
                Streams.drain(context, rows.get(), keys::add);
                return keys;
              });
      RowCommit.Effect effect =
          new RowCommit.Effect(deleted, newKeys ? collected : null, foundAbsent && rerunnable);
      Commits.run(target, rows.get(), effect, () -> {}, context);
    }
  }

  SpooledRows added() {
    return added;
  }

  AddressSet deleted() {
    return deleted;
  }

  @Override
  public TableLocation location() {
    return base.location();
  }

  @Override
  public long version() {
    return base.version();
  }

  @Override
  public List<TableColumn> columns() {
    return base.columns();
  }

  @Override
  public List<Field> arrowFields() {
    return base.arrowFields();
  }

  @Override
  public long rowCount() {
    return base.rowCount() + addedCount - deleted.size();
  }

  @Override
  public @Nullable String comment() {
    return base.comment();
  }

  @Override
  public List<String> primaryKey() {
    return base.primaryKey();
  }

  @Override
  public List<TableIndex> indexes() {
    return base.indexes();
  }

  @Override
  public IndexAccess indexAccess() {
    return base.indexAccess().outdated();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return new UncommittedScan(this, request, pushdown).rows();
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    ScanRequest request = ScanRequest.counting(filter);
    return new UncommittedScan(this, request, pushdown).count();
  }

  /** Releases the new rows, of this table and of all that came from the same beginning. */
  @Override
  public void close() {
    added.spool().close();
  }
}
