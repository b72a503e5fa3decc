package io.lancejdbc.format.write;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Layouts.Compression;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The innermost values of a column that wait for a page. A NULL has a slot like any other value.
 * They go into the chunks of a mini-block page as buffers, and into a full-zip page one by one.
 */
interface Values {
  /** Returns the holder for a field of numbers, strings or fixed-size lists of numbers. */
  static Values plain(Field field) throws UnsupportedFormatException {
    return switch (ArrowTypes.storage(field).getTypeID()) {
      case Utf8, Binary -> new VariableValues(Integer.BYTES);
      case LargeUtf8, LargeBinary -> new VariableValues(Long.BYTES);
      default -> FixedValues.of(field);
    };
  }

  static Compression flat(long bits) {
    return Compression.newBuilder().setFlat(Compression.Flat.newBuilder().setBits(bits)).build();
  }

  /** Adds a range of a vector that has no NULL in it. */
  void add(FieldVector vector, int from, int to);

  /** Adds the slot of a value that is NULL at some definition level. */
  void addNull(int level);

  /** Returns how much memory the values take. */
  long bytes();

  void clear();

  Compression compression();

  /** Returns the size of each buffer in a chunk of some values. */
  int[] bufferSizes(int from, int to);

  void writeBuffer(int buffer, int from, int to, ByteSink out);

  /** Tells whether a mini-block page can hold such values. */
  default boolean canChunk() {
    return true;
  }

  /** Tells whether a full-zip page can hold such values. */
  boolean canZip();

  /** Returns the bytes of the length before each zipped value, or 0 if all have one width. */
  int lengthBytes();

  /** Returns the bytes that some zipped values take, with their lengths. */
  int zippedBytes(int from, int to);

  void zip(int index, ByteSink out);
}
