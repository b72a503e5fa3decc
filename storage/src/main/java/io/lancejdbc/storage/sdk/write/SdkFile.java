package io.lancejdbc.storage.sdk.write;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.natives.NativeThreads;
import io.lancejdbc.storage.rows.EncodedRows;
import io.lancejdbc.storage.rows.RowEncoder;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.types.pojo.Schema;
import org.lance.Fragment;
import org.lance.FragmentMetadata;
import org.lance.WriteFragmentBuilder;
import org.lance.WriteParams.WriteMode;
import org.lance.fragment.DataFile;

/** A data file that lance-core writes and compresses. It pulls batches on a thread of its own. */
final class SdkFile implements NewDataFile {
  private static final long CLEAN_UP_SECONDS = 2;

  private final FragmentTarget target;
  private final Cancellation cancellation;
  private final RowEncoder encoder;
  private final Handover handover = new Handover();
  private final CompletableFuture<List<DataFileEntry>> written;
  private final Runnable stopListening;

  /** Lance garbles values when the dictionaries of a file's batches together outgrow the codes. */
  private double dictionaryShare;

  SdkFile(FragmentTarget target, Cancellation cancellation) {
    this.target = target;
    this.cancellation = cancellation;
    this.encoder =
        new RowEncoder(
            target.location(), target.columns().stream().map(SdkColumns::field).toList());
    Schema schema = encoder.schema();
    Handover batches = handover;
    this.stopListening = cancellation.onCancel(handover::abandon);
    this.written = NativeThreads.start(() -> write(target, schema, batches));
  }

  private static List<DataFileEntry> write(FragmentTarget target, Schema schema, Handover batches) {
    try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(SharedAllocator.get())) {
      Data.exportArrayStream(SharedAllocator.get(), batches.reader(schema), stream);
      try {
        WriteFragmentBuilder write = Fragment.write();
        CatalogLink catalog = target.location().catalog();
        if (catalog != null) {
          write.namespaceClient(catalog.client()).tableId(catalog.id());
        }
        // In this mode Lance does not open the table, and takes the ids from the fields.
        List<FragmentMetadata> fragments =
            write
                .datasetUri(target.location().uri())
                .storageOptions(target.location().storageOptions())
                .mode(WriteMode.OVERWRITE)
                .dataStorageVersion(target.fileVersion())
                .maxRowsPerFile(Integer.MAX_VALUE)
                .maxBytesPerFile(Long.MAX_VALUE)
                .data(stream)
                .execute();
        return fragments.stream().map(fragment -> entry(fragment.getFiles().get(0))).toList();
      } finally {
        stream.release();
      }
    } finally {
      batches.abandon();
    }
  }

  private static DataFileEntry entry(DataFile file) {
    return DataFileEntry.newBuilder()
        .setPath(file.getPath())
        .addAllFieldIds(Ints.asList(file.getFields()))
        .addAllColumnIndexes(Ints.asList(file.getColumnIndices()))
        .setMajorVersion(file.getFileMajorVersion())
        .setMinorVersion(file.getFileMinorVersion())
        .setSize(Objects.requireNonNullElse(file.getFileSizeBytes(), 0L))
        .build();
  }

  @Override
  public boolean add(Batch rows) {
    EncodedRows encoded = encoder.encode(rows);
    if (dictionaryShare + encoded.dictionaryShare() > 1) {
      encoded.close();
      return false;
    }
    dictionaryShare += encoded.dictionaryShare();
    if (!handover.put(encoded)) {
      files();
      throw SqlState.IO_ERROR.error("Lance stopped writing table " + target.location());
    }
    return true;
  }

  @Override
  public void end() {
    handover.end();
  }

  @Override
  public DataFileEntry await() {
    return files().get(0);
  }

  private List<DataFileEntry> files() {
    List<DataFileEntry> files = WriteFailures.await(target.location(), written, cancellation);
    stopListening.run();
    // Cancelling cuts the stream short, which must not be taken for its end.
    cancellation.check();
    return files;
  }

  @Override
  public void abandon() {
    stopListening.run();
    handover.abandon();
    CompletableFuture<?> removed =
        written.thenAccept(files -> NewFragments.discard(target.store(), files));
    try {
      Uninterruptibles.getUninterruptibly(removed, CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException ignored) {
      // The failure that led here is the one to report. A slow writer removes its file later.
    }
  }
}
