package io.lancejdbc.storage.change;

import com.google.common.base.Suppliers;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.rows.RowOrigins;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.table.ColumnUpdate;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.RowDelta;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.Splits;
import io.lancejdbc.storage.table.StoredVersion;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A committed version with a transaction's changes laid over it. It is immutable, and nothing of
 * the changes reaches the table's storage before they are prepared.
 */
public final class UncommittedTable implements StoredVersion {
  /** No stored table has a fragment with so high an id. */
  private static final int FIRST_NEW_FRAGMENT = 0x7000_0000;

  private final Table base;
  private final StoredSchema schema;
  private final RowEncoder encoder;
  private final Overlay overlay;
  private final boolean newKeys;
  private final boolean foundAbsent;
  private final boolean readsBase;

  /** The only columns that have changed, while all changes are updates; else null. */
  private final @Nullable SortedSet<Integer> assigned;

  /**
   * The committed row that each inserted one replaces, if rows keep their ids or are only updated.
   * All tables that came from the same unchanged one share it, and each knows how many of its rows
   * are its own.
   */
  private final RowOrigins origins;

  private final boolean keepsRowIds;

  /** Begins with no changes. The base stays its owner's, and must outlive this table. */
  public UncommittedTable(Table base, ExecutionSettings settings) {

    // Refuses a read-only table now, and not at the commit.
    this.keepsRowIds = base.writer().keepsRowIds();
    this.origins = new RowOrigins();
    this.assigned = new TreeSet<>();
    this.base = base;
    this.schema =
        new StoredSchema(
            base.arrowFields(),
            base.columns(),
            base.primaryKey(),
            base.constraints(),
            base.comment(),
            Map.of());
    this.encoder = new RowEncoder(base.location(), base.arrowFields());
    this.overlay = Overlay.empty(FIRST_NEW_FRAGMENT, base.columns(), settings);
    this.newKeys = false;
    this.foundAbsent = false;
    this.readsBase = true;
  }

  private UncommittedTable(
      UncommittedTable before,
      Overlay overlay,
      boolean newKeys,
      boolean foundAbsent,
      boolean readsBase,
      @Nullable SortedSet<Integer> assigned) {

    this.base = before.base;
    this.keepsRowIds = before.keepsRowIds;
    this.origins = before.origins;
    this.assigned = assigned;
    this.schema = before.schema;
    this.encoder = before.encoder;
    this.overlay = overlay;
    this.newKeys = before.newKeys || newKeys;
    this.foundAbsent = before.foundAbsent || foundAbsent;
    this.readsBase = readsBase;
  }

  /**
   * Returns the table after a statement; this one if the statement changed nothing.
   *
   * @param read this table as the statement read it, in which new keys must not exist
   */
  public UncommittedTable with(Table read, RowChanges changes, ExecutionContext context) {
    try (NewKeys keys = changes.newKeys(this, context)) {
      RowDelta delta = changes.delta(read, keys, encoder::asStored, context);
      Overlay next = overlay.with(delta);
      SortedSet<Integer> updated = assignedWith(changes.assigned());
      if (keepsRowIds || updated != null) {
        noteOrigins(Objects.requireNonNull(delta.origins()));
      }
      boolean inserts = next.insertedCount() > overlay.insertedCount();
      return inserts || delta.deleted().size() > 0
          ? new UncommittedTable(
              this,
              next,
              inserts && delta.keys() != null,
              inserts && delta.foundAbsent(),
              true,
              updated)
          : this;
    }
  }

  /** Returns all changes so far as those of one statement to a later version of the base. */
  public RowChanges changesFor(Table later, ExecutionContext context) {
    LongUnaryOperator moved =
        base.follow(overlay.deleted().below(FIRST_NEW_FRAGMENT), later, context);
    OverlayReplay replay =
        new OverlayReplay(overlay, keepsRowIds || assigned != null ? origins : null, moved);
    return new RowChanges(
        replay.rows(context.cancellation()),
        RowChanges.Kind.ANY,
        newKeys,
        foundAbsent,
        assigned == null ? null : List.copyOf(assigned));
  }

  private @Nullable SortedSet<Integer> assignedWith(@Nullable List<Integer> columns) {
    if (assigned == null || columns == null) {
      return null;
    }
    SortedSet<Integer> both = new TreeSet<>(assigned);
    both.addAll(columns);
    return both;
  }

  private void noteOrigins(RowOrigins added) {
    // Any further rows are those of a statement that was undone.
    origins.truncate(overlay.insertedCount());
    for (PrimitiveIterator.OfLong each = added.iterator(); each.hasNext(); ) {
      long address = each.nextLong();
      long position = address == RowOrigins.NONE ? -1 : overlay.positionOf(address);
      origins.add(position < 0 ? address : origins.get(position));
    }
  }

  /**
   * Writes the changes, to be published as one version of the base.
   *
   * @param rerunnable whether a conflict is retried unseen, so that a mere chance of one may count
   */
  public PreparedChange prepare(ExecutionContext context, boolean rerunnable) {
    return prepareOn(base, context, rerunnable);
  }

  /** Does the same for the base or a copy of its files. */
  public PreparedChange prepareOn(Table target, ExecutionContext context, boolean rerunnable) {
    AddressSet deleted = overlay.deleted().below(FIRST_NEW_FRAGMENT);
    PreparedChange inPlace =
        assigned == null
            ? null
            : prepareInPlace(target, List.copyOf(assigned), deleted.size(), context);
    if (inPlace != null) {
      return inPlace;
    }
    NewKeys keys = new NewKeys(location(), columns(), Constraints.listOf(this), context);
    Supplier<NewKeys> collected =
        Suppliers.memoize(
            () -> {
              Streams.drain(context, insertedRows(context, null), keys::add);
              return keys;
            });
    RowOrigins kept = keepsRowIds ? new RowOrigins() : null;
    RowDelta delta =
        new RowDelta(
            insertedRows(context, kept),
            deleted,
            () -> {},
            newKeys ? collected : null,
            foundAbsent && rerunnable,
            kept);
    try {
      return target.writer().prepare(delta, context).onClose(keys::close);
    } catch (RuntimeException | Error e) {
      keys.close();
      throw e;
    }
  }

  private @Nullable PreparedChange prepareInPlace(
      Table target, List<Integer> columns, long count, ExecutionContext context) {
    ColumnUpdate update = target.columnUpdate(columns);
    if (update == null || !update.suits(count)) {
      return null;
    }
    UnaryOperator<Batch> withOrigins =
        batch -> {
          Batch rows = overlay.deleted().without(batch);
          long[] own = rows.column(columns().size()).longs().values();
          long[] stored = new long[rows.size()];
          Arrays.setAll(stored, row -> origins.get(overlay.positionOf(own[row])));
          Column addresses = new LongColumn(DataType.BIGINT, stored.length, stored, null);
          return Batches.beside(
              new Batch(List.of(addresses), stored.length), Batches.select(rows, columns));
        };
    return update.prepare(
        Streams.map(overlay.inserted().read(), context.cancellation(), withOrigins), context);
  }

  private Operator insertedRows(ExecutionContext context, @Nullable RowOrigins kept) {
    List<Integer> values = IntStream.range(0, columns().size()).boxed().toList();
    return Streams.map(
        overlay.inserted().read(),
        context.cancellation(),
        batch -> {
          Batch rows = overlay.deleted().without(batch);
          if (kept != null) {
            long[] addresses = rows.column(values.size()).longs().values();
            for (int row = 0; row < rows.size(); row++) {
              kept.add(origins.get(overlay.positionOf(addresses[row])));
            }
          }
          return Batches.select(rows, values);
        });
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
  public StoredSchema schema() {
    return schema;
  }

  @Override
  public List<TableIndex> indexes() {
    return base.indexes();
  }

  @Override
  public Table base() {
    return base;
  }

  @Override
  public Table onlyInserted() {
    return new UncommittedTable(this, overlay, false, false, false, assigned);
  }

  @Override
  public TableSnapshot pruned(ColumnRef column, KeyRange range, ExecutionContext context) {
    return readsBase && base.pruned(column, range, context) == null ? onlyInserted() : this;
  }

  @Override
  public long rowCount() {
    return base.rowCount() + overlay.netRows();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return plan(request, pushdown).rows();
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return plan(ScanRequest.counting(filter), pushdown).count();
  }

  private OverlayScan plan(ScanRequest request, PushdownMode pushdown) {
    return new OverlayScan(
        this, overlay, request, committed -> base.scan(committed, pushdown), readsBase);
  }

  /** Further changes go through {@link #with}, and are not committed by themselves. */
  @Override
  public RowWriter writer() {
    return (delta, context) -> {
      throw unsupported();
    };
  }

  @Override
  public IndexAccess indexAccess() {
    return base.indexAccess().outdated();
  }

  @Override
  public History history(Cancellation cancellation) {
    return base.history(cancellation);
  }

  @Override
  public TableOptions options(Cancellation cancellation) {
    return base.options(cancellation);
  }

  @Override
  public String commitId() {
    return base.commitId();
  }

  @Override
  public Splits splits() {
    throw SqlState.REFUSED_IN_TRANSACTION
        .error("Table " + location() + " has changes that lie in no fragment yet")
        .about(location().toString())
        .withRemedy("commit them first");
  }

  /** Releases the inserted rows, which all tables that came from the same unchanged one share. */
  @Override
  public void close() {
    overlay.inserted().release();
  }
}
