package io.lancejdbc.storage.server;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;

/** Checks the lengths and offsets in Arrow data from outside, which Arrow's reader trusts. */
final class ArrowBounds {
  private static final int CONTINUATION = -1;

  private ArrowBounds() {}

  /** Checks that no message of a stream claims more bytes than there are. */
  static void checkMessages(ByteBuffer stream) throws IOException {
    stream.order(ByteOrder.LITTLE_ENDIAN);
    while (stream.hasRemaining()) {
      require(stream.getInt() == CONTINUATION);
      int length = stream.getInt();
      if (length == 0) {
        return;
      }
      long body = Message.getRootAsMessage(stream.slice(stream.position(), length)).bodyLength();
      require(body >= 0 && body <= stream.remaining() - length);
      stream.position(stream.position() + length + (int) body);
    }
  }

  /** Checks that each string and list lies within the values that it points to. */
  static void checkOffsets(FieldVector vector) throws IOException {
    if (vector instanceof ExtensionTypeVector<?> extension) {
      checkOffsets(extension.getUnderlyingVector());
      return;
    }
    switch (vector.getMinorType()) {
      case VARCHAR, VARBINARY -> ascend(vector, Integer.BYTES, vector.getDataBuffer().capacity());
      case LARGEVARCHAR, LARGEVARBINARY ->
          ascend(vector, Long.BYTES, vector.getDataBuffer().capacity());
      case LIST, MAP -> ascend(vector, Integer.BYTES, elements(vector));
      case LARGELIST -> ascend(vector, Long.BYTES, elements(vector));
      default -> {}
    }
    for (FieldVector child : vector.getChildrenFromFields()) {
      checkOffsets(child);
    }
  }

  private static int elements(FieldVector list) {
    return list.getChildrenFromFields().get(0).getValueCount();
  }

  private static void ascend(FieldVector vector, int width, long max) throws IOException {
    ArrowBuf offsets = vector.getOffsetBuffer();
    long count = vector.getValueCount();
    long last = 0;
    for (long i = 0; i <= count && count > 0; i++) {
      long next = width == Long.BYTES ? offsets.getLong(i * width) : offsets.getInt(i * width);
      require(last <= next && next <= max);
      last = next;
    }
  }

  private static void require(boolean holds) throws IOException {
    if (!holds) {
      throw new IOException("A length or an offset is out of bounds");
    }
  }
}
