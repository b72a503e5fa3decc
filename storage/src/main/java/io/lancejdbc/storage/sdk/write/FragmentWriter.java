package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.write.DataFileWriter;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.rows.SpooledRows;
import io.lancejdbc.storage.rows.StoredFields;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.table.NewFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows into fragments that no version refers to yet. The driver writes their files itself,
 * except that lance-core compresses the columns of a large fragment which it is safe with, and
 * writes the file versions before 2.1.
 */
public final class FragmentWriter {
  /** A fragment is large from this size on. */
  private static final long MIN_COMPRESSED_BYTES = 2L << 20;

  private static final long MAX_BATCH_BYTES = 16L << 20;

  /** An upload to an object store has at most 10,000 parts. */
  private static final long MAX_FRAGMENT_BYTES = 64L << 30;

  private final FragmentTarget target;
  private final Cancellation cancellation;
  private final boolean sdkOnly;

  /** In lance-core each batch has its own dictionaries, and a file holds only a few of them. */
  private final boolean largeBatches;

  private final SparseLists sparse;
  private final List<Batch> gathered = new ArrayList<>();
  private long gatheredBytes;
  private int rowsLeft;
  private long bytesLeft = MAX_FRAGMENT_BYTES;
  private List<Integer> compressed = List.of();
  private @Nullable GrowingFragment open;
  private @Nullable GrowingFragment ended;
  private final List<FragmentEntry> finished = new ArrayList<>();

  private FragmentWriter(FragmentTarget target, Cancellation cancellation) {
    this.target = target;
    this.cancellation = cancellation;
    this.sdkOnly = !DataFileWriter.writes(target.fileVersion());
    this.largeBatches =
        sdkOnly && target.fields().stream().anyMatch(StoredFields::hasNarrowDictionary);
    this.rowsLeft = target.rowsPerFile();
    this.sparse = new SparseLists(target.columns().size());
  }

  /**
   * Writes and closes a stream whose columns have the SQL types of the target's. A value that does
   * not fit and a forbidden NULL are errors, after which no file is left. Nothing is synced: the
   * commit does that.
   */
  public static NewFragments write(FragmentTarget target, Operator rows, ExecutionContext context) {
    FragmentWriter writer = new FragmentWriter(target, context.cancellation());
    try (rows) {
      Streams.drain(
          context,
          rows,
          batch -> {
            Batch decoded = batch.decode();
            writer.gather(decoded);

            context.cancellation().progress().wrote(decoded.size());
          });
      writer.flush();

      writer.endFragment();
      writer.finishEnded();
      return writer.written();
    } catch (RuntimeException | Error e) {
      writer.abandon();
      throw e;
    }
  }

  private void gather(Batch rows) {
    for (int start = 0; start < rows.size(); ) {
      int count = Math.min(rows.size() - start, rowsLeft);
      Batch part = rows.slice(start, count);
      if (open == null || count < rows.size()) {
        // A few rows may keep a whole page alive, and so look large.
        part = Batches.compact(part);
      }
      gathered.add(part);
      long bytes = RowEncoder.bytes(part);
      gatheredBytes += bytes;
      start += count;
      rowsLeft -= count;
      bytesLeft -= bytes;
      if (rowsLeft == 0 || bytesLeft < 0) {
        flush();
        endFragment();
        rowsLeft = target.rowsPerFile();
        bytesLeft = MAX_FRAGMENT_BYTES;
      } else if (gatheredBytes >= minBatchBytes()) {
        flush();
      }
    }
  }

  private long minBatchBytes() {
    if (largeBatches) {
      return MAX_BATCH_BYTES / 2;
    }
    return open == null ? MIN_COMPRESSED_BYTES : 0;
  }

  private void flush() {
    if (gathered.isEmpty()) {
      return;
    }
    Batch rows = SpooledRows.concat(gathered);
    gathered.clear();
    sparse.add(rows);
    if (open != null && !sdkOnly && compressed.stream().anyMatch(sparse::isSparse)) {
      // The driver writes those columns from here on.
      endFragment();
      compressed = compressed.stream().filter(column -> !sparse.isSparse(column)).toList();
    } else if (open == null) {
      compressed = toCompress(rows);
    }
    add(rows, gatheredBytes);
    gatheredBytes = 0;
  }

  /** Chooses the columns for lance-core, by the first rows of a fragment. */
  private List<Integer> toCompress(Batch rows) {
    if (sdkOnly) {
      checkOlderVersion();
      return IntStream.range(0, rows.columns().size()).boxed().toList();
    }
    if (gatheredBytes < MIN_COMPRESSED_BYTES) {
      return List.of();
    }
    // The columns of an existing fragment cannot change their writer midway.
    List<Integer> columns =
        SdkColumns.toCompress(
            target.fields(), rows, column -> !target.isOneFragment() && !sparse.isSparse(column));
    return columns.isEmpty() || NativeRuntime.hasLibrary() ? columns : List.of();
  }

  private void checkOlderVersion() {
    String version = target.fileVersion();
    if (version.compareTo(NewFields.STABLE_VERSION) > 0) {
      throw WriteFailures.translate(
          target.location(), new UnsupportedFormatException("file version " + version));
    }
    NativeRuntime.checkLibrary(
        "write table " + target.location() + ", which has file version " + version + ",");
  }

  private void add(Batch rows, long bytes) {
    if (rows.size() > 1 && bytes > MAX_BATCH_BYTES) {
      int half = rows.size() / 2;
      for (Batch part : List.of(rows.slice(0, half), rows.slice(half, rows.size() - half))) {
        Batch compact = Batches.compact(part);
        add(compact, RowEncoder.bytes(compact));
      }
      return;
    }
    cancellation.check();
    while (open == null || !open.add(rows)) {
      endFragment();
      open = new GrowingFragment(target, compressed, cancellation);
    }
  }

  private void endFragment() {
    GrowingFragment full = open;
    if (full != null) {
      full.end();
      finishEnded();
      ended = full;
      open = null;
    }
  }

  private void finishEnded() {
    if (ended != null) {
      finished.add(ended.await());
      ended = null;
    }
  }

  private NewFragments written() {
    return new NewFragments(target.location(), List.copyOf(finished));
  }

  private void abandon() {
    Stream.of(open, ended).filter(Objects::nonNull).forEach(GrowingFragment::abandon);
    written().discard();
  }
}
