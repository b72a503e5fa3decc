package io.lancejdbc.jdbc.arrow;

import io.lancejdbc.engine.arrow.ArrowInput;
import io.lancejdbc.engine.arrow.VectorRange;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.c.Data;
import org.apache.arrow.c.NativeUtil;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Reads another program's C stream. Arrow's own reader overlooks the offset of a sliced array, and
 * so gives the wrong rows.
 */
final class ImportedStream implements AutoCloseable {
  private final BufferAllocator allocator;
  private final ArrowArrayStream stream;
  private final CDataDictionaryProvider dictionaries = new CDataDictionaryProvider();
  private final List<FieldVector> vectors = new ArrayList<>();

  ImportedStream(BufferAllocator allocator, long address) {
    if (address == 0 || ArrowArrayStream.wrap(address).snapshot().release == NativeUtil.NULL) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The address is that of no Arrow stream, or of one that was released");
    }
    this.allocator = allocator;
    this.stream = ArrowArrayStream.wrap(address);
  }

  ArrowInput open() {
    try (ArrowSchema schema = ArrowSchema.allocateNew(allocator)) {
      stream.getSchema(schema);
      List<Field> fields = Data.importSchema(allocator, schema, dictionaries).getFields();
      return new ArrowInput(fields, dictionaries, () -> next(fields));
    } catch (IOException | IllegalStateException | UnsupportedOperationException e) {
      throw ArrowInput.unreadable(e);
    }
  }

  private @Nullable VectorSchemaRoot next(List<Field> fields) throws IOException {
    dropBatch();
    try (ArrowArray array = ArrowArray.allocateNew(allocator)) {
      stream.getNext(array);
      return array.snapshot().release == NativeUtil.NULL ? null : load(array, fields);
    }
  }

  /** Takes over an array of rows. */
  VectorSchemaRoot load(ArrowArray array, List<Field> fields) {
    int rows = Math.toIntExact(array.snapshot().length);
    FieldVector batch;
    VectorRange.Shift shift;
    try {
      if (rows == 0) {
        array.release();
        return new VectorSchemaRoot(List.of(), List.of(), 0);
      }
      shift = unslice(array);
      batch = hold(new Field("", FieldType.nullable(ArrowType.Struct.INSTANCE), fields));
    } catch (RuntimeException | Error e) {
      array.release();
      throw e;
    }
    Data.importIntoVector(allocator, array, batch, dictionaries);
    List<FieldVector> columns = new ArrayList<>();
    for (FieldVector whole : batch.getChildrenFromFields()) {
      columns.add(slice(whole, shift.child(columns.size()), shift.rows(), rows));
    }
    return new VectorSchemaRoot(fields, columns, rows);
  }

  /** Extends an array and its children back to the start of their buffers. */
  private static VectorRange.Shift unslice(ArrowArray array) {
    ArrowArray.Snapshot header = array.snapshot();
    List<VectorRange.Shift> children = new ArrayList<>();
    if (header.n_children > 0) {
      for (long child :
          NativeUtil.toJavaArray(header.children, Math.toIntExact(header.n_children))) {
        children.add(unslice(ArrowArray.wrap(child)));
      }
    }
    if (header.dictionary != NativeUtil.NULL
        && !unslice(ArrowArray.wrap(header.dictionary)).isNone()) {
      throw SqlState.NOT_SUPPORTED.error(
          "The Arrow stream has a dictionary that is a slice; copy it first");
    }
    int offset = Math.toIntExact(header.offset);
    if (offset > 0) {
      header.length += offset;
      header.offset = 0;
      array.save(header);
    }
    return new VectorRange.Shift(offset, children);
  }

  private FieldVector slice(FieldVector whole, VectorRange.Shift shift, int start, int rows) {
    if (start == 0 && shift.isNone()) {
      return whole;
    }
    if (!VectorRange.fits(whole.getField(), whole.getField())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Column "
              + SqlText.name(whole.getName())
              + " of the Arrow stream is a slice of a view; copy it first");
    }
    FieldVector part = hold(whole.getField());
    VectorRange.copy(whole, shift, start, rows, part);
    return part;
  }

  private FieldVector hold(Field field) {
    FieldVector vector = field.createVector(allocator);
    vectors.add(vector);
    return vector;
  }

  private void dropBatch() {
    vectors.forEach(FieldVector::close);
    vectors.clear();
  }

  @Override
  public void close() {
    try (dictionaries) {
      dropBatch();
    } finally {
      stream.release();
    }
  }
}
