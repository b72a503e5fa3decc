package io.lancejdbc.format.write;

import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;

/** Finds NULLs in Arrow vectors. */
final class Validity {
  private Validity() {}

  /** Returns the first position of a range that is NULL, or the range's end. */
  static int nextNull(FieldVector vector, int from, int to) {
    if (vector instanceof NullVector) {
      return from;
    }
    ArrowBuf bits = vector.getValidityBuffer();
    int at = from;
    while (at < to) {
      if (at % Long.SIZE == 0 && to - at >= Long.SIZE && bits.getLong(at / Byte.SIZE) == -1) {
        at += Long.SIZE;
      } else if ((bits.getByte(at / Byte.SIZE) >> (at % Byte.SIZE) & 1) == 0) {
        return at;
      } else {
        at++;
      }
    }
    return to;
  }
}
