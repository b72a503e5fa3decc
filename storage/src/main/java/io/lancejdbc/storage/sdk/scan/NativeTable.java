package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.ManifestCheck;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** The Lance side of a snapshot, for the code that changes tables. */
public final class NativeTable implements AutoCloseable {
  private final LanceSnapshot snapshot;

  private NativeTable(LanceSnapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Views a snapshot, which stays its owner's to close. */
  public static NativeTable of(TableSnapshot table) {
    if (table instanceof LanceSnapshot stored) {
      return new NativeTable(stored);
    }
    throw SqlState.NOT_SUPPORTED.error("Table " + table.location() + " cannot be changed this way");
  }

  public static BufferAllocator allocator() {
    return SharedAllocator.get();
  }

  /** Starts work on a thread that is fit for calls into Lance. */
  public static <T> CompletableFuture<T> start(Callable<T> work) {
    return NativeCalls.start(work);
  }

  /** Returns the error for a failure of the SDK while it read a table. */
  public static QueryException translate(TableLocation table, Throwable failure) {
    return LanceFailures.translate(table, failure);
  }

  /**
   * Opens the latest version with a handle and caches that nobody shares, for the caller to close.
   */
  public NativeTable openLatest(Cancellation cancellation) {
    return open(new ReadOptions.Builder(), cancellation);
  }

  /** Opens a version as {@link #openLatest} does. */
  public NativeTable openVersion(long version, Cancellation cancellation) {
    return open(new ReadOptions.Builder().setVersion(version), cancellation);
  }

  private NativeTable open(ReadOptions.Builder options, Cancellation cancellation) {
    RefCounted<TableVersion> version =
        NativeCalls.call(
            location(),
            cancellation,
            () -> VersionCache.INSTANCE.openAlone(location(), options),
            RefCounted::release);
    return new NativeTable(new LanceSnapshot(snapshot.owner(), location(), version, cancellation));
  }

  public Instant committed() {
    return snapshot.handle().get().identity().committed();
  }

  /** Returns the ids of the fragments that have rows, in stored order. */
  public List<Integer> fragmentIds() {
    return snapshot.fragments().ids();
  }

  /** Opens this version as if it had one fragment only, for the caller to close. */
  public TableSnapshot openFragment(int id, Cancellation cancellation) {
    Fragments part = snapshot.fragments().only(id);
    if (part == null) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Version " + snapshot.version() + " of table " + location() + " has no fragment " + id);
    }
    return new LanceSnapshot(
        snapshot.owner(), location(), snapshot.handle().retain(), cancellation, part);
  }

  public TableSnapshot snapshot() {
    return snapshot;
  }

  public TableLocation location() {
    return snapshot.location();
  }

  /** Returns the stored fields; one that is dictionary-encoded has the type of its values. */
  public List<Field> fields() {
    return snapshot.schema().fields();
  }

  /** Tells whether files written for the one fit the other. */
  public boolean hasSameFields(NativeTable other) {
    return fields().equals(other.fields())
        && snapshot.schema().pathsById().equals(other.snapshot.schema().pathsById());
  }

  /** Tells whether both are one commit, and not merely of one number. */
  public boolean isSameVersion(NativeTable other) {
    return snapshot.handle().get().identity().equals(other.snapshot.handle().get().identity());
  }

  /** Returns the indexes of a local table that are too new for the SDK, which a commit erases. */
  public List<String> hiddenIndexes(Cancellation cancellation) {
    List<String> listed = call(cancellation, Dataset::listIndexes);
    return ManifestCheck.indexNames(location().uri(), snapshot.version()).stream()
        .filter(name -> !listed.contains(name))
        .toList();
  }

  /** Fails if the files of some columns are damaged. Call it before Lance reads them by itself. */
  public void checkFiles(Predicate<String> columns, Cancellation cancellation) {
    List<StoredPath> paths =
        IntStream.range(0, fields().size())
            .filter(column -> columns.test(fields().get(column).getName()))
            .mapToObj(column -> StoredPath.column(column, snapshot.schema()))
            .toList();
    NativeCalls.call(
        snapshot.handle(),
        location(),
        cancellation,
        version -> {
          new DamageGuard(location(), version, paths, null).beforeRewrite();
          return version;
        });
  }

  /** Works on the dataset. A cancelled caller returns at once, and the work goes on without it. */
  public <T extends @Nullable Object> T call(Cancellation cancellation, Function<Dataset, T> work) {
    return NativeCalls.call(
        snapshot.handle(), location(), cancellation, version -> work.apply(version.dataset()));
  }

  /** Starts work on the dataset, which stays open until the work has ended. */
  public <T extends @Nullable Object> CompletableFuture<T> submit(Function<Dataset, T> work) {
    RefCounted<TableVersion> version = snapshot.handle().retain();
    return NativeCalls.start(
        () -> {
          try {
            return work.apply(version.get().dataset());
          } finally {
            version.release();
          }
        });
  }

  @Override
  public void close() {
    snapshot.close();
  }
}
