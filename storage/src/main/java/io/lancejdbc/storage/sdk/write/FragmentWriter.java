package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.EncodedRows;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.rows.SpooledRows;
import io.lancejdbc.storage.rows.StoredFields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lance.FragmentMetadata;

/** Streams rows into data files that no version refers to yet. */
public final class FragmentWriter {
  private static final long MAX_BATCH_BYTES = 16L << 20;

  private final FragmentTarget target;
  private final Cancellation cancellation;
  private final RowEncoder encoder;
  private final List<FragmentMetadata> finished = new ArrayList<>();
  private @Nullable FileStream stream;

  /** Each batch has its own dictionaries and a file holds only a few, so such batches are large. */
  private final long minBatchBytes;

  private final List<Batch> gathered = new ArrayList<>();
  private long gatheredBytes;

  private FragmentWriter(FragmentTarget target, Cancellation cancellation) {
    this.target = target;
    this.cancellation = cancellation;
    this.encoder = new RowEncoder(target.location(), target.fields());
    boolean narrow = target.fields().stream().anyMatch(StoredFields::hasNarrowDictionary);
    this.minBatchBytes = narrow ? MAX_BATCH_BYTES / 2 : 0;
  }

  /**
   * Writes and closes a stream whose columns have the SQL types of the target's fields. A value
   * that does not fit, a forbidden NULL and a repeated key are errors, after which no file is left.
   */
  public static NewFragments write(FragmentTarget target, Operator rows, ExecutionContext context) {
    FragmentWriter writer = new FragmentWriter(target, context.cancellation());
    List<TableColumn> columns = ColumnMetadata.columnsOf(target.fields());
    try (rows;
        NewKeys keys = new NewKeys(target.location(), columns, target.uniqueKey(), context)) {
      Streams.drain(
          context,
          rows,
          batch -> {
            Batch decoded = batch.decode();
            writer.gather(decoded);
            keys.add(decoded);
            context.cancellation().progress().wrote(decoded.size());
          });
      writer.flush();
      keys.checkDistinct();
      writer.finishStream();
      return new NewFragments(target.location(), writer.finished);
    } catch (RuntimeException | Error e) {
      if (writer.stream != null) {
        writer.stream.abandon();
      }
      new NewFragments(target.location(), writer.finished).discard();
      throw e;
    }
  }

  private void gather(Batch rows) {
    gathered.add(rows);
    gatheredBytes += RowEncoder.bytes(rows);
    if (gatheredBytes >= minBatchBytes) {
      flush();
    }
  }

  private void flush() {
    if (!gathered.isEmpty()) {
      add(SpooledRows.concat(gathered), gatheredBytes);
      gathered.clear();
      gatheredBytes = 0;
    }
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
    EncodedRows encoded = encoder.encode(rows);
    try {
      if (stream != null && !stream.admits(rows, encoded)) {
        finishStream();
      }
      if (stream == null) {
        stream = new FileStream(target, encoder.schema(), rows, cancellation);
      }
    } catch (RuntimeException | Error e) {
      encoded.close();
      throw e;
    }
    stream.add(encoded);
  }

  private void finishStream() {
    if (stream != null) {
      finished.addAll(stream.finish());
      stream = null;
    }
  }
}
