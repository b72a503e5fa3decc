package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.format.MalformedFileException;
import java.io.IOException;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;

/** Checks strings and binary values inside other columns, whose offsets Lance passes on unread. */
final class NestedOffsets {
  private NestedOffsets() {}

  static void check(FieldVector parent) throws IOException {
    for (FieldVector child : parent.getChildrenFromFields()) {
      if (child instanceof BaseVariableWidthVector values && !ascend(values)) {
        throw new MalformedFileException("the values of field " + child.getName() + " overlap");
      }
      check(child);
    }
  }

  /** Arrow's import sizes the data by the last offset, so ascending offsets lie within it. */
  private static boolean ascend(BaseVariableWidthVector values) {
    int count = values.getValueCount();
    ArrowBuf offsets = values.getOffsetBuffer();
    int previous = 0;
    for (long i = 0; count > 0 && i <= count; i++) {
      int offset = offsets.getInt(i * Integer.BYTES);
      if (offset < previous) {
        return false;
      }
      previous = offset;
    }
    return true;
  }
}
