package io.lancejdbc.storage.sdk.scan;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.ArrowBounds;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.Scanners;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.ScanOptions;

/** Has the SDK read a fragment in the legacy file format, and keeps some of its rows. */
final class LegacyScan implements Operator {
  private final TableLocation location;
  private final Rows rows;
  private final Cancellation cancellation;
  private final RefCounted<Reader> reader;
  private final AtomicBoolean closed = new AtomicBoolean();
  private boolean ended;

  LegacyScan(
      LanceSnapshot table,
      List<StoredPath> paths,
      int fragment,
      Rows rows,
      Cancellation cancellation) {
    NativeRuntime.checkLibrary(
        "read table " + table.location() + ", whose files have Lance's legacy format,");
    this.location = table.location();
    this.rows = rows;
    this.cancellation = cancellation;
    reader = new RefCounted<>(new Reader(table, paths, fragment, cancellation), Reader::close);
  }

  @Override
  public @Nullable Batch next() {
    while (!ended) {
      if (closed.get()) {
        throw ScanPlan.closed(location);
      }
      Batch batch = NativeCalls.call(reader, location, cancellation, Reader::next).orElse(null);
      ended = batch == null;
      Batch kept = batch == null ? null : keep(batch);
      if (kept != null) {
        return kept;
      }
    }
    return null;
  }

  /** Drops the last column, which holds the addresses. */
  private @Nullable Batch keep(Batch batch) {
    int last = batch.columns().size() - 1;
    long[] addresses = batch.column(last).longs().values();
    IntPredicate wanted = row -> rows.contains(RowAddress.offset(addresses[row]));
    int[] kept = IntStream.range(0, batch.size()).filter(wanted).toArray();
    ended = batch.size() > 0 && RowAddress.offset(addresses[batch.size() - 1]) >= rows.end() - 1;
    Batch all = new Batch(batch.columns().subList(0, last), batch.size());
    return kept.length == 0 ? null : kept.length == all.size() ? all : all.take(kept, kept.length);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      reader.release();
    }
  }

  /** Works on a thread of {@link NativeCalls}. */
  private static final class Reader implements NativeCalls.Handle {
    private final TableLocation location;
    private final List<StoredPath> paths;
    private final ScanProjection projection;
    private final RefCounted<TableVersion> version;
    private final List<Integer> fragment;
    private final Cancellation cancellation;
    private @Nullable ArrowReader batches;

    Reader(LanceSnapshot table, List<StoredPath> paths, int fragment, Cancellation cancellation) {
      this.cancellation = cancellation;
      this.location = table.location();
      this.paths = paths;
      this.fragment = List.of(fragment);
      projection =
          new ScanProjection(
              ImmutableList.<StoredPath>builder().addAll(paths).add(StoredPath.ROW_ADDRESS).build(),
              table);
      version = table.handle().retain();
    }

    Optional<Batch> next() throws IOException {
      if (batches == null) {
        new DamageGuard(location, version.get(), cancellation).beforeScan(fragment, paths);
        // A smaller size would cut batches, whose booleans then begin inside a byte, which Arrow's
        // import overlooks.
        ScanOptions.Builder options =
            new ScanOptions.Builder().fragmentIds(fragment).batchSize(Integer.MAX_VALUE);
        projection.addTo(options);
        batches = Scanners.open(version.get().dataset(), options.build());
      }
      if (!batches.loadNextBatch()) {
        return Optional.empty();
      }
      VectorSchemaRoot root = batches.getVectorSchemaRoot();
      for (FieldVector column : root.getFieldVectors()) {
        ArrowBounds.checkNestedStrings(column);
      }
      return Optional.of(new Batch(projection.view(root, batches), root.getRowCount()).decode());
    }

    @Override
    public void checkNotRemoved(TableLocation table, Exception failure) {
      version.get().checkNotRemoved(table, failure);
    }

    void close() {
      try {
        if (batches != null) {
          batches.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        version.release();
      }
    }
  }
}
