package io.lancejdbc.files.parquet;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.arrow.ArrowVectors;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.natives.ParquetLibrary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.arrow.dataset.file.DatasetFileWriter;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** Hands rows to Arrow's Parquet writer, which pulls them from a thread of its own. */
public final class ParquetWriter extends ArrowReader {
  private static final int GROUP_ROWS = 1 << 16;
  private static final int GROUP_BYTES = 16 << 20;
  private static final int WAIT_MILLIS = 50;

  /** Never closed, because the writer's threads may release a batch after it has returned. */
  private static final BufferAllocator ALLOCATOR = ArrowMemory.newRootAllocator();

  /** Each writer blocks one of Arrow's eight I/O threads, and all of them need some free. */
  private static final Semaphore WRITERS = new Semaphore(4);

  private final List<String> names;
  private final List<DataType> types;
  private final List<DataType> storedTypes;
  private final List<Evaluator> casts = new ArrayList<>();
  private final Operator rows;
  private final BitSet withNulls = new BitSet();
  private long rowCount;
  private boolean ended;
  private @Nullable Throwable failure;

  private ParquetWriter(
      List<String> names, List<DataType> types, Operator rows, ExecutionContext context) {
    super(ALLOCATOR);
    this.names = names;
    this.types = types;
    this.storedTypes = types.stream().map(ParquetWriter::stored).toList();
    this.rows = rows;
    for (int i = 0; i < types.size(); i++) {
      casts.add(
          Evaluators.compile(
              Casts.cast(new ColumnRef(i, types.get(i), names.get(i)), storedTypes.get(i)),
              context));
    }
  }

  /** Writes one file into an empty folder, and returns it. */
  public static Path write(
      Path folder,
      List<String> names,
      List<DataType> types,
      Operator rows,
      ExecutionContext context)
      throws IOException {
    ParquetLibrary.ensureLoaded();
    ParquetWriter writer = new ParquetWriter(names, types, rows, context);
    while (!Uninterruptibles.tryAcquireUninterruptibly(WRITERS, Duration.ofMillis(WAIT_MILLIS))) {
      context.cancellation().check();
    }
    try {
      DatasetFileWriter.write(
          ALLOCATOR,
          writer,
          org.apache.arrow.dataset.file.FileFormat.PARQUET,
          folder.toUri().toASCIIString(),
          new String[0],
          1,
          "rows{i}");
    } catch (RuntimeException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      WRITERS.release();
      writer.closeReadSource();
    }
    return writer.finish(folder.resolve("rows0"));
  }

  @Override
  public synchronized boolean loadNextBatch() {
    if (ended) {
      return false;
    }
    try {
      Batch group = nextGroup();
      rowCount += group.size();
      ended = group.size() == 0;
      if (ended && rowCount > 0) {
        return false;
      }
      // Arrow writes no file for zero rows, so write a dummy row and drop it from the footer.
      ArrowVectors.fill(getVectorSchemaRoot(), ended ? Batches.nulls(storedTypes, 1) : group);
      return true;
    } catch (Throwable e) {
      // Keep the exception here, because only its message survives the native code.
      failure = e;
      ended = true;
      return false;
    }
  }

  private Batch nextGroup() {
    List<ColumnBuilder> builders =
        storedTypes.stream().map(type -> ColumnBuilder.of(type, 0)).toList();
    int size = 0;
    long bytes = 0;
    while (size < GROUP_ROWS && bytes < GROUP_BYTES) {
      Batch batch = rows.next();
      if (batch == null) {
        break;
      }
      for (int i = 0; i < builders.size(); i++) {
        HeapColumn column = casts.get(i).evaluate(batch).decode();
        builders.get(i).appendAll(column);
        bytes += column.estimatedBytes();
        if (types.get(i).kind() == TypeKind.VECTOR
            && IntStream.range(0, batch.size()).anyMatch(column::isNull)) {
          withNulls.set(i);
        }
      }
      size += batch.size();
    }
    return new Batch(builders.stream().<Column>map(ColumnBuilder::build).toList(), size);
  }

  /** Notes in the footer what Arrow's writer leaves out: dimensions, JSON, UUIDs and intervals. */
  private synchronized Path finish(Path file) throws IOException {
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
      throw new IOException(failure);
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      DataType type = types.get(i);
      // Arrow cannot read a NULL into a list of fixed size.
      boolean vector = type.kind() == TypeKind.VECTOR && !withNulls.get(i);
      DataType shown =
          vector
              ? DataType.vector(type.precision(), Math.max(Float.SIZE, type.scale()))
              : storedTypes.get(i);
      fields.add(ArrowFields.of(names.get(i), shown, true));
    }
    ByteArrayOutputStream schema = new ByteArrayOutputStream();
    MessageSerializer.serialize(new WriteChannel(Channels.newChannel(schema)), new Schema(fields));
    ParquetFooter footer = ParquetFooter.read(file);
    List<KeyValue> notes = new ArrayList<>(ParquetType.annotate(footer, types));
    notes.add(
        new KeyValue("ARROW:schema")
            .setValue(Base64.getEncoder().encodeToString(schema.toByteArray())));
    footer.metadata().setKey_value_metadata(notes);
    (rowCount == 0 ? footer.withoutRows() : footer).write(file);
    return file;
  }

  /** Returns the nearest type that every reader of Parquet knows. */
  private static DataType stored(DataType type) {
    return switch (type.kind()) {
      case NULL, INTERVAL, INTERVAL_MONTHS, OTHER -> DataType.VARCHAR;
      case BLOB -> DataType.VARBINARY;
      case ARRAY, VECTOR -> DataType.array(stored(type.element()));
      case STRUCT, MAP ->
          new DataType(
              type.kind(),
              0,
              0,
              type.fields().stream()
                  .map(field -> new StructField(field.name(), stored(field.type())))
                  .toList());
      default -> type;
    };
  }

  @Override
  protected Schema readSchema() {
    return new Schema(
        IntStream.range(0, names.size())
            .mapToObj(i -> ArrowFields.of(names.get(i), storedTypes.get(i), true))
            .toList());
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  /** Waits for a running read to end, and prevents further ones. */
  @Override
  protected synchronized void closeReadSource() {
    ended = true;
  }
}
