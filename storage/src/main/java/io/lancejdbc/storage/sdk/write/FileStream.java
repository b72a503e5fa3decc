package io.lancejdbc.storage.sdk.write;

import com.google.common.util.concurrent.Uninterruptibles;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.natives.NativeThreads;
import io.lancejdbc.storage.rows.EncodedRows;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.Fragment;
import org.lance.FragmentMetadata;
import org.lance.WriteFragmentBuilder;
import org.lance.WriteParams.WriteMode;

/** One call of Lance's writer, which pulls batches on a thread of its own. */
final class FileStream {
  private static final long CLEAN_UP_SECONDS = 2;

  private final FragmentTarget target;
  private final Cancellation cancellation;
  private final Handover handover = new Handover();
  private final CompletableFuture<List<FragmentMetadata>> written;
  private final Runnable stopListening;

  /** The blob columns that have no NULL in the first batch; null if there are no blob columns. */
  private final @Nullable List<Integer> fullBlobs;

  private long rowCount;
  private double dictionaryShare;

  FileStream(FragmentTarget target, Schema schema, Batch first, Cancellation cancellation) {
    this.target = target;
    this.cancellation = cancellation;
    List<Integer> blobs =
        IntStream.range(0, first.columns().size())
            .filter(i -> first.column(i).type().kind() == TypeKind.BLOB)
            .boxed()
            .toList();
    this.fullBlobs =
        blobs.isEmpty() ? null : blobs.stream().filter(i -> !hasNull(first, i)).toList();
    this.stopListening = cancellation.onCancel(handover::abandon);
    this.written = NativeThreads.start(() -> write(target, schema, handover));
  }

  private static boolean hasNull(Batch rows, int column) {
    return IntStream.range(0, rows.size()).anyMatch(rows.column(column)::isNull);
  }

  private static List<FragmentMetadata> write(
      FragmentTarget target, Schema schema, Handover batches) {
    try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(SharedAllocator.get())) {
      Data.exportArrayStream(SharedAllocator.get(), batches.reader(schema), stream);
      try {
        WriteFragmentBuilder write = Fragment.write();
        CatalogLink catalog = target.location().catalog();
        if (catalog != null) {
          write.namespaceClient(catalog.client()).tableId(catalog.id());
        }
        return write
            .datasetUri(target.location().uri())
            .storageOptions(target.location().storageOptions())
            .mode(target.append() ? WriteMode.APPEND : WriteMode.OVERWRITE)
            .dataStorageVersion(target.fileVersion())
            .maxRowsPerFile(target.rowsPerFile())
            .data(stream)
            .execute();
      } finally {
        stream.release();
      }
    } finally {
      batches.abandon();
    }
  }

  /**
   * Tells whether Lance would store a further batch faithfully. It garbles values when the
   * dictionaries of one file together outgrow their codes, and turns a NULL blob into an empty one
   * when the file's first batch had none.
   */
  boolean admits(Batch rows, EncodedRows encoded) {
    return dictionaryShare + encoded.dictionaryShare() <= 1
        && (fullBlobs == null
            || (rowCount + rows.size() <= target.rowsPerFile()
                && fullBlobs.stream().noneMatch(column -> hasNull(rows, column))));
  }

  /** Takes over a batch. */
  void add(EncodedRows encoded) {
    rowCount += encoded.rows().getLength();
    dictionaryShare += encoded.dictionaryShare();
    if (!handover.put(encoded)) {
      finish();
      throw SqlState.IO_ERROR.error("Lance stopped writing table " + target.location());
    }
  }

  List<FragmentMetadata> finish() {
    handover.end();
    List<FragmentMetadata> fragments =
        WriteFailures.await(target.location(), written, cancellation);
    stopListening.run();
    // Cancelling cuts the stream short, which must not be taken for its end.
    cancellation.check();
    return fragments;
  }

  /** Stops writing, and removes what was written. */
  void abandon() {
    stopListening.run();
    handover.abandon();
    CompletableFuture<?> removed =
        written.thenAccept(files -> new NewFragments(target.location(), files).discard());
    try {
      Uninterruptibles.getUninterruptibly(removed, CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException ignored) {
      // The failure that led here is the one to report. A slow writer removes its files later.
    }
  }
}
