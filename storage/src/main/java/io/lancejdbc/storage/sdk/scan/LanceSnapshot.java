package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.format.manifest.ManifestCheck;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.natives.NativeThreads;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.OpenVersions;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.sdk.version.VersionCache;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** One statement's reference to a version of a dataset that the SDK has opened. */
public final class LanceSnapshot implements TableSnapshot {
  private final NativeTables owner;
  private final TableLocation location;
  private final RefCounted<TableVersion> version;
  private final Cancellation cancellation;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Runnable unregister;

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
    this.unregister = OpenVersions.add(version(), version.get().identity().committed());
  }

  private LanceSnapshot(LanceSnapshot whole, Fragments part) {
    this.part = part;
    this.owner = whole.owner;
    this.location = whole.location;
    this.version = whole.version;
    this.cancellation = whole.cancellation;
    this.unregister = () -> {};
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
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    return new ScanNode(this, request, pushdown);
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    return new CountNode(this, filter, pushdown);
  }

  @Override
  public @Nullable TableSnapshot pruned(
      ColumnRef column, KeyRange range, ExecutionContext context) {
    return FragmentRanges.mayOverlap(this, column, range, context) ? this : null;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      unregister.run();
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

  List<StoredIndex> storedIndexes() {
    // An index would return rows of the other fragments too.
    List<StoredIndex> known = part != null ? List.of() : version.get().knownIndexes();
    return known != null
        ? known
        : NativeCalls.call(version, location, cancellation, TableVersion::readIndexes);
  }

  boolean isRemote() {
    return !LocalFiles.isLocal(location.uri());
  }

  /**
   * Opens the latest version with a handle and caches that nobody shares, for the caller to close.
   */
  public LanceSnapshot openLatest(Cancellation signal) {
    return open(new ReadOptions.Builder(), signal);
  }

  /** Opens a version as {@link #openLatest} does. */
  public LanceSnapshot openVersion(long number, Cancellation signal) {
    return open(new ReadOptions.Builder().setVersion(number), signal);
  }

  private LanceSnapshot open(ReadOptions.Builder options, Cancellation signal) {
    RefCounted<TableVersion> opened =
        NativeCalls.call(
            location,
            signal,
            () -> VersionCache.INSTANCE.openAlone(location, options),
            RefCounted::release);
    return new LanceSnapshot(owner, location, opened, signal);
  }

  public Instant committed() {
    return version.get().identity().committed();
  }

  /** Returns the ids of the fragments that have rows, in stored order. */
  public List<Integer> fragmentIds() {
    return fragments().ids();
  }

  /** Opens this version as if it had one fragment only, for the caller to close. */
  public LanceSnapshot openFragment(int id, Cancellation signal) {
    Fragments fragment = fragments().only(id);
    if (fragment == null) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Version " + version() + " of table " + location + " has no fragment " + id);
    }
    return new LanceSnapshot(owner, location, version.retain(), signal, fragment);
  }

  /** Tells whether data files written for this version are valid in another. */
  public boolean hasSameFields(LanceSnapshot other) {
    return arrowFields().equals(other.arrowFields())
        && schema().pathsById().equals(other.schema().pathsById());
  }

  /** Tells whether both are one commit, and not merely of one number. */
  public boolean isSameVersion(LanceSnapshot other) {
    return version.get().identity().equals(other.version.get().identity());
  }

  /** Returns the indexes of a local table that are too new for the SDK, which a commit erases. */
  public List<String> hiddenIndexes(Cancellation signal) {
    List<String> listed = call(signal, Dataset::listIndexes);
    return ManifestCheck.indexNames(location.uri(), version()).stream()
        .filter(name -> !listed.contains(name))
        .toList();
  }

  /** Fails if the files of some columns are damaged. Call it before Lance reads them by itself. */
  public void checkFiles(Predicate<String> columns, Cancellation signal) {
    List<StoredPath> paths =
        IntStream.range(0, arrowFields().size())
            .filter(column -> columns.test(arrowFields().get(column).getName()))
            .mapToObj(column -> StoredPath.column(column, schema()))
            .toList();
    NativeCalls.call(
        version,
        location,
        signal,
        open -> {
          new DamageGuard(location, open, paths, null).beforeRewrite();
          return open;
        });
  }

  /** Works on the dataset. A cancelled caller returns at once, and the work goes on without it. */
  public <T extends @Nullable Object> T call(Cancellation signal, Function<Dataset, T> work) {
    return NativeCalls.call(version, location, signal, open -> work.apply(open.dataset()));
  }

  /** Starts work on the dataset, which stays open until the work has ended. */
  public <T extends @Nullable Object> CompletableFuture<T> submit(Function<Dataset, T> work) {
    version.retain();
    return NativeThreads.start(
        () -> {
          try {
            return work.apply(version.get().dataset());
          } finally {
            version.release();
          }
        });
  }
}
