package io.lancejdbc.scan.random;

import io.lancejdbc.engine.memory.ArrowMemory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/** The rows of one fragment, for a writer that takes Arrow's IPC formats. */
record Input(Schema schema, Map<Long, InputBatch> dictionaries, List<InputBatch> batches) {
  byte[] toStream() throws IOException {
    return serialize(false);
  }

  byte[] toFile() throws IOException {
    return serialize(true);
  }

  private byte[] serialize(boolean file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        WriteChannel out = new WriteChannel(Channels.newChannel(bytes))) {
      if (file) {
        out.write(Leaves.utf8("ARROW1\0\0"));
      }
      MessageSerializer.serialize(out, schema);
      List<ArrowBlock> dictionaryBlocks = new ArrayList<>();
      for (Map.Entry<Long, InputBatch> entry : dictionaries.entrySet()) {
        try (ArrowDictionaryBatch batch =
            new ArrowDictionaryBatch(entry.getKey(), entry.getValue().toArrow(allocator), false)) {
          dictionaryBlocks.add(MessageSerializer.serialize(out, batch));
        }
      }
      List<ArrowBlock> blocks = new ArrayList<>();
      for (InputBatch each : batches) {
        try (ArrowRecordBatch batch = each.toArrow(allocator)) {
          blocks.add(MessageSerializer.serialize(out, batch));
        }
      }
      ArrowStreamWriter.writeEndOfStream(out, IpcOption.DEFAULT);
      if (file) {
        long length = out.write(new ArrowFooter(schema, dictionaryBlocks, blocks), false);
        out.writeIntLittleEndian((int) length);
        out.write(Leaves.utf8("ARROW1"));
      }
    }
    return bytes.toByteArray();
  }
}
