package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.DescribedNode;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.history.OpenVersions;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.ScanNode;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.MetadataReads;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.table.Splits;
import io.lancejdbc.storage.table.StoredVersion;
import io.lancejdbc.storage.table.Table;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement's reference to a version of a table in its storage. This class reads it, and its
 * subclass adds the work of the packages that depend on this one, such as writing.
 */
public abstract class LanceSnapshot implements StoredVersion, Splits {
  private final TableLocation location;
  private final RefCounted<TableVersion> version;
  private final Cancellation cancellation;
  private final AtomicBoolean closed;
  private final Runnable unregister;

  /** The only rows that this snapshot shows; null for all. */
  private final @Nullable Fragments part;

  private volatile boolean foundReadable;

  /** Takes over a reference to a version, unless it is only borrowed. */
  protected LanceSnapshot(
      TableLocation location,
      RefCounted<TableVersion> version,
      boolean borrowed,
      @Nullable Fragments part,
      Cancellation cancellation) {
    this.location = location;
    this.version = version;
    this.part = part;
    this.cancellation = cancellation;
    this.closed = new AtomicBoolean(borrowed);
    TableManifest manifest = version.get().manifest();
    this.unregister =
        borrowed ? () -> {} : OpenVersions.add(manifest.version(), manifest.committed());
  }

  /** Returns another snapshot of the same table and connection. */
  protected abstract LanceSnapshot sibling(
      RefCounted<TableVersion> other,
      boolean borrowed,
      @Nullable Fragments shown,
      Cancellation signal);

  protected abstract boolean isConnectionClosed();

  /** Returns a view of some fragments, which owns nothing and lasts as long as this snapshot. */
  LanceSnapshot showing(Fragments fragments) {
    return sibling(version, true, fragments, cancellation);
  }

  @Override
  public TableLocation location() {
    return location;
  }

  @Override
  public long version() {
    return manifest().version();
  }

  public TableManifest manifest() {
    return version.get().manifest();
  }

  @Override
  public long rowCount() {
    return fragments().rowCount();
  }

  @Override
  public List<TableIndex> indexes() {
    return allIndexes().stream().map(StoredIndex::describe).toList();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return node(request, pushdown, false);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    PlanNode count = node(ScanRequest.counting(filter), pushdown, true);
    return filter != null
        ? count
        : new DescribedNode(count, unused -> "LanceCount table=" + location);
  }

  @Override
  public PlanNode rowsNotIn(Table other, List<Integer> columns, @Nullable Expression filter) {
    return other instanceof LanceSnapshot stored && MissingRows.canTell(this, stored)
        ? MissingRows.of(this, stored, columns, filter)
        : StoredVersion.super.rowsNotIn(other, columns, filter);
  }

  private PlanNode node(ScanRequest request, PushdownMode mode, boolean counts) {
    return new ScanNode(
        location,
        request,
        counts,
        (context, describing) -> new BoundScan(this, request, mode, context, describing));
  }

  @Override
  public @Nullable TableSnapshot pruned(
      ColumnRef column, KeyRange range, ExecutionContext context) {
    return KeyLookup.mayOverlap(this, column, range, context) ? this : null;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      unregister.run();
      version.release();
    }
  }

  RefCounted<TableVersion> handle() {
    return version;
  }

  @Override
  public StoredSchema schema() {
    return version.get().schema();
  }

  /** Returns the fragments, and refuses a table that has rows elsewhere or unknown features. */
  Fragments fragments() {
    if (part != null) {
      return part;
    }
    Fragments known =
        foundReadable || !manifest().hasMemWal() ? version.get().knownFragments() : null;
    if (known == null) {
      known =
          read(
              cancellation,
              open -> {
                open.manifest().checkReadable();
                return open.fragments();
              });
      foundReadable = true;
    }
    return known;
  }

  List<StoredIndex> storedIndexes() {
    // An index would return rows of the other fragments too.
    return part != null ? List.of() : version.get().indexes();
  }

  /** Returns the built indexes and the pending ones, by name. */
  List<StoredIndex> allIndexes() {
    return part != null || declarations().isEmpty()
        ? storedIndexes()
        : Stream.concat(storedIndexes().stream(), version.get().pendingIndexes().stream())
            .sorted(Comparator.comparing(StoredIndex::name))
            .toList();
  }

  public List<IndexDeclaration> declarations() {
    return version.get().declarations();
  }

  boolean isRemote() {
    return !Stores.isLocal(location.uri());
  }

  /** Opens a version with a handle and caches that nobody shares, for the caller to close. */
  public LanceSnapshot open(TableManifest manifest, Cancellation signal) {
    return sibling(TableVersion.alone(location, manifest), false, null, signal);
  }

  /** Fails if a later version has constraints that a change to this one was not checked against. */
  public void checkConstraints(TableManifest latest, boolean removesRows)
      throws CommitConflictException {
    if (!latest.proto().getSchemaMetadataList().equals(manifest().proto().getSchemaMetadataList())
        && TableVersion.constraintsOf(latest).demandMoreThan(constraints(), removesRows)) {
      throw new CommitConflictException("altered its constraints");
    }
  }

  /** Opens a version that exists only in memory. */
  public LanceSnapshot openUnpublished(TableManifest manifest, Cancellation signal) {
    return sibling(TableVersion.unpublished(location, manifest), false, null, signal);
  }

  @Override
  public String commitId() {
    return manifest().committed().toString();
  }

  @Override
  public Splits splits() {
    return this;
  }

  @Override
  public List<Integer> fragmentIds() {
    return fragments().ids();
  }

  @Override
  public LanceSnapshot openFragment(int id, Cancellation signal) {
    Fragments fragment = fragments().only(id);
    if (fragment == null) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Version " + version() + " of table " + location + " has no fragment " + id);
    }
    return sibling(version.retain(), false, fragment, signal);
  }

  /** Tells whether the SDK can open this version. It loads the library, so ask it last. */
  public boolean canOpenDataset() {
    return version.get().canOpenDataset();
  }

  /** Reads what the manifest leads to, without the SDK. */
  <T> T read(Cancellation signal, NativeCalls.Work<TableVersion, T> work) {
    TableVersion open = version.get();
    return MetadataReads.call(
        location,
        signal,
        () -> {
          try {
            return work.apply(open);
          } catch (IOException e) {
            open.checkNotRemoved(location, e);
            throw e;
          }
        },
        unwanted -> {});
  }

  /** Fails if Lance cannot read a field rightly. Call it before Lance indexes that field. */
  public void checkFiles(List<String> path, Cancellation signal) {
    version.get().limits().checkWritable(location);
    NativeRuntime.checkLibrary("change table " + location);
    NativeCalls.call(
        version,
        location,
        signal,
        open -> {
          new DamageGuard(location, open, signal).beforeIndexing(path);
          return open;
        });
  }
}
