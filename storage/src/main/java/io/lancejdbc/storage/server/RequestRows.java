package io.lancejdbc.storage.server;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.rows.EncodedRows;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.search.FoundRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Encodes rows as the body of one request to a server, and refuses more than that takes. */
final class RequestRows {
  private RequestRows() {}

  /** Returns an Arrow stream of rows, which are checked as storing them directly would. */
  static byte[] encode(TableService service, Schema schema, List<Batch> rows) {
    List<Field> fields = schema.getFields();
    RowEncoder encoder = new RowEncoder(service.location(), fields);
    // One batch, even of no rows: the SDK's server creates no table from a bare schema.
    Batch joined = new FoundRows(fields.stream().map(ArrowTypes::of).toList(), rows).joined();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (WriteChannel channel = new WriteChannel(Channels.newChannel(bytes));
        EncodedRows encoded = encoder.encode(joined)) {
      MessageSerializer.serialize(
          channel, new Schema(encoder.schema().getFields(), schema.getCustomMetadata()));
      for (ArrowDictionaryBatch dictionary : encoded.dictionaries()) {
        MessageSerializer.serialize(channel, dictionary);
      }
      MessageSerializer.serialize(channel, encoded.rows());
      ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (bytes.size() > service.maxRequestBytes()) {
      throw tooLarge(service);
    }
    return bytes.toByteArray();
  }

  /** Reads and closes a stream, and stops as soon as it cannot fit into a request. */
  static List<Batch> collect(TableService service, Operator rows) {
    List<Batch> batches = new ArrayList<>();
    long bytes = 0;
    try (rows) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Batch kept = Batches.compact(batch.decode());
        batches.add(kept);
        bytes += RowEncoder.bytes(kept);
        // On the heap a value takes up to a word, where Arrow may take a bit.
        if (bytes / Long.SIZE > service.maxRequestBytes()) {
          throw tooLarge(service);
        }
      }
    }
    return batches;
  }

  private static QueryException tooLarge(TableService service) {
    return TableService.refusal(
        "write to table " + service.location(),
        "a write is one request, and these rows take more than its "
            + service.maxRequestBytes()
            + " bytes; write fewer at a time, or raise max_request_size if the server takes more");
  }
}
