package io.lancejdbc.storage.server;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.rows.ArrowBounds;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** The rows with which a server answers a query, in Arrow's file or stream format. */
final class ArrowAnswer {
  private static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);
  private static final int CONTINUATION = -1;
  private static final int PREFIX_BYTES = 2 * Integer.BYTES;
  private static final long SPARE_BYTES = 64L << 20;

  private final TableLocation table;
  private final byte[] bytes;
  private final int start;

  ArrowAnswer(TableLocation table, byte[] bytes) {
    this.table = table;
    this.bytes = bytes;
    // A file holds a stream after its magic and some padding.
    boolean file = hasMagic(0);
    int position = file ? MAGIC.length : 0;
    while (file && position < bytes.length && bytes[position] == 0) {
      position++;
    }
    start = position;
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.length - start < PREFIX_BYTES
        || words.getInt(start) != CONTINUATION
        || Integer.toUnsignedLong(words.getInt(start + Integer.BYTES)) > bytes.length
        || (file && !hasMagic(bytes.length - MAGIC.length))) {
      throw garbled(table, "it is not whole Arrow data");
    }
  }

  static QueryException garbled(TableLocation table, String reason) {
    return SqlState.IO_ERROR.error(
        "The server's answer about table " + table + " cannot be used: " + reason);
  }

  int size() {
    return bytes.length;
  }

  /** Returns the schema, in which a dictionary-encoded field has the type of its values. */
  Schema schema() {
    Schema schema;
    try (ReadChannel channel = new ReadChannel(Channels.newChannel(stream()))) {
      schema = MessageSerializer.deserializeSchema(channel);
    } catch (IOException | RuntimeException e) {
      throw garbled(table, "its schema is unreadable");
    }
    if (!areNamed(schema.getFields())) {
      throw garbled(table, "a field has no name");
    }
    return schema;
  }

  private static boolean areNamed(List<Field> fields) {
    return fields.stream()
        .allMatch(field -> field.getName() != null && areNamed(field.getChildren()));
  }

  /** Returns some columns. A server labels each by its name, or as it was asked for. */
  List<Batch> rows(List<StoredPath> columns) {
    List<Field> fields = schema().getFields();
    int[] positions = columns.stream().mapToInt(column -> position(column, fields)).toArray();
    List<Batch> batches = new ArrayList<>();
    try (BufferAllocator allocator =
            SharedAllocator.get().newChildAllocator("answer", 0, SPARE_BYTES + 8L * bytes.length);
        ArrowStreamReader reader = new ArrowStreamReader(stream(), allocator)) {
      ArrowBounds.checkMessages(ByteBuffer.wrap(bytes).position(start));
      while (reader.loadNextBatch()) {
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        for (Dictionary dictionary : reader.getDictionaryVectors().values()) {
          ArrowBounds.checkOffsets(dictionary.getVector());
        }
        List<ArrowColumn> views = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
          ArrowBounds.checkOffsets(root.getVector(positions[i]));
          views.add(ArrowColumn.of(root.getVector(positions[i]), columns.get(i).type(), reader));
        }
        for (int first = 0; first < root.getRowCount(); first += Batch.TARGET_ROWS) {
          int count = Math.min(Batch.TARGET_ROWS, root.getRowCount() - first);
          List<Column> decoded = new ArrayList<>();
          for (ArrowColumn view : views) {
            decoded.add(view.window(first, count).decode());
          }
          batches.add(new Batch(decoded, count));
        }
      }
    } catch (QueryException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw garbled(table, "its rows are unreadable");
    }
    return batches;
  }

  private int position(StoredPath column, List<Field> fields) {
    for (String label : List.of(LanceText.path(column.names()), String.join(".", column.names()))) {
      for (int i = 0; i < fields.size(); i++) {
        Field stored = column.field();
        if (fields.get(i).getName().equals(label)
            && (stored == null || stored.getType().equals(fields.get(i).getType()))) {
          return i;
        }
      }
    }
    throw garbled(table, "it lacks column " + column + " of type " + column.type());
  }

  private boolean hasMagic(int position) {
    return bytes.length >= MAGIC.length
        && Arrays.equals(bytes, position, position + MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  private ByteArrayInputStream stream() {
    return new ByteArrayInputStream(bytes, start, bytes.length - start);
  }
}
