package io.lancejdbc.jdbc.arrow;

import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.arrow.ArrowInput;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.session.arrow.ArrowRows;
import io.lancejdbc.storage.natives.ArrowStreamLibrary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** A result exported as an Arrow C stream. Its batches, and so their allocator, may outlive it. */
final class ExportedStream implements LanceStream {
  private final ArrowReader reader;
  private @Nullable ArrowArrayStream struct;

  private ExportedStream(ArrowReader reader) {
    this.reader = reader;
  }

  /** Takes over the rows, even when that fails. */
  static LanceStream of(BufferAllocator allocator, ArrowRows rows, Connection connection) {
    ExportedStream stream = new ExportedStream(new ResultReader(allocator, rows, connection));
    try {
      ArrowStreamLibrary.ensureLoaded();
      stream.export(allocator, rows.schema().getFields());
      return stream;
    } catch (RuntimeException | Error e) {
      stream.close();
      if (e instanceof OutOfMemoryException) {
        throw SqlState.MEMORY_LIMIT.error("There is no memory for an Arrow stream", e);
      }
      throw e;
    }
  }

  private synchronized void export(BufferAllocator allocator, List<Field> declared) {
    struct = ArrowArrayStream.allocateNew(allocator);
    Data.exportArrayStream(allocator, reader, struct);
    List<Field> real = schemaOf(struct, allocator);
    if (!isSame(declared, real)) {
      throw SqlState.NOT_SUPPORTED.error(
          "The Arrow C interface would turn the columns "
              + declared
              + " into "
              + real
              + "; rename or cast them");
    }
  }

  /** Asks for the schema as a consumer does. */
  private static List<Field> schemaOf(ArrowArrayStream struct, BufferAllocator allocator) {
    try (ArrowSchema schema = ArrowSchema.allocateNew(allocator)) {
      try {
        struct.getSchema(schema);
      } catch (IOException e) {
        schema.release();
        // The callback reports a failure as text alone.
        throw String.valueOf(e.getMessage()).contains(OutOfMemoryException.class.getName())
            ? new OutOfMemoryException(e)
            : ArrowInput.unreadable(e);
      }
      return Data.importSchema(allocator, schema, null).getFields();
    }
  }

  private static boolean isSame(List<Field> declared, List<Field> real) {
    return declared.size() == real.size()
        && IntStream.range(0, real.size()).allMatch(i -> isSame(declared.get(i), real.get(i)));
  }

  private static boolean isSame(Field declared, Field real) {
    return declared.getName().equals(real.getName())
        && declared.getType().equals(real.getType())
        && declared.isNullable() == real.isNullable()
        && isSame(declared.getChildren(), real.getChildren());
  }

  @Override
  public synchronized long address() {
    if (struct == null) {
      throw new IllegalStateException("The Arrow stream is closed");
    }
    return struct.memoryAddress();
  }

  @Override
  public synchronized void close() {
    try (ArrowArrayStream open = struct;
        reader) {
      struct = null;
      if (open != null) {
        open.release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
