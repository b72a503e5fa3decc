package io.lancejdbc.storage.rows;

import io.lancejdbc.format.MalformedFileException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;

/** Checks the lengths and offsets in Arrow data from outside, which Arrow's reader trusts. */
public final class ArrowBounds {
  private static final int CONTINUATION = -1;

  private ArrowBounds() {}

  /** Checks that no message of a stream claims more bytes than there are. */
  public static void checkMessages(ByteBuffer stream) throws IOException {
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
  public static void checkOffsets(FieldVector vector) throws IOException {
    if (vector instanceof ExtensionTypeVector<?> extension) {
      checkOffsets(extension.getUnderlyingVector());
      return;
    }
    require(
        switch (vector.getMinorType()) {
          case VARCHAR, VARBINARY ->
              ascends(vector, Integer.BYTES, vector.getDataBuffer().capacity());
          case LARGEVARCHAR, LARGEVARBINARY ->
              ascends(vector, Long.BYTES, vector.getDataBuffer().capacity());
          case LIST, MAP -> ascends(vector, Integer.BYTES, elements(vector));
          case LARGELIST -> ascends(vector, Long.BYTES, elements(vector));
          default -> true;
        });
    for (FieldVector child : vector.getChildrenFromFields()) {
      checkOffsets(child);
    }
  }

  private static int elements(FieldVector list) {
    return list.getChildrenFromFields().get(0).getValueCount();
  }

  /**
   * Checks the strings and binary values inside a column of the SDK, whose offsets Lance passes on
   * unread. Arrow's import sizes the data by the last offset, so ascending offsets lie within it.
   */
  public static void checkNestedStrings(FieldVector parent) throws IOException {
    for (FieldVector child : parent.getChildrenFromFields()) {
      if (child instanceof BaseVariableWidthVector
          && !ascends(child, Integer.BYTES, Long.MAX_VALUE)) {
        throw new MalformedFileException("the values of field " + child.getName() + " overlap");
      }
      checkNestedStrings(child);
    }
  }

  private static boolean ascends(FieldVector vector, int width, long max) {
    ArrowBuf offsets = vector.getOffsetBuffer();
    long count = vector.getValueCount();
    long last = 0;
    for (long i = 0; i <= count && count > 0; i++) {
      long next = width == Long.BYTES ? offsets.getLong(i * width) : offsets.getInt(i * width);
      if (next < last || next > max) {
        return false;
      }
      last = next;
    }
    return true;
  }

  private static void require(boolean holds) throws IOException {
    if (!holds) {
      throw new IOException("A length or an offset is out of bounds");
    }
  }
}
