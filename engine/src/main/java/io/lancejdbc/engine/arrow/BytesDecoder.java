package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.nio.charset.StandardCharsets;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;

/** Strings and binary values that lie end to end in one buffer. */
final class BytesDecoder extends Decoder {
  private final ArrowBuf data;
  private final Offsets offsets;

  BytesDecoder(FieldVector vector, DataType type) {
    super(vector, type);
    data = vector.getDataBuffer();
    offsets = Offsets.of(vector);
  }

  @Override
  Object value(int index) {
    long start = offsets.at(index);
    return box(type, copy(start, arrayLength(offsets.at(index + 1) - start)));
  }

  static Object box(DataType type, byte[] bytes) {
    return switch (type.kind()) {
      case VARBINARY, UUID -> bytes;
      case BLOB -> BlobValue.of(bytes);
      default -> new String(bytes, StandardCharsets.UTF_8);
    };
  }

  @Override
  HeapColumn range(int start, int count) {
    if (type.kind() == TypeKind.BLOB || count == 0) {
      return super.range(start, count);
    }
    int[] starts = offsets.relative(start, count);
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      lengths[i] = starts[i + 1] - starts[i];
    }
    byte[] bytes = copy(offsets.at(start), starts[count]);
    return new BytesColumn(type, count, bytes, starts, lengths, rangeNulls(start, count));
  }

  @Override
  HeapColumn gather(int start, int[] rows, int count) {
    if (type.kind() == TypeKind.BLOB) {
      return super.gather(start, rows, count);
    }
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int total = 0;
    for (int i = 0; i < count; i++) {
      if (rows[i] >= 0) {
        int index = start + rows[i];
        starts[i] = total;
        total = arrayLength(total + offsets.at(index + 1) - offsets.at(index));
        lengths[i] = total - starts[i];
      }
    }
    byte[] bytes = new byte[total];
    for (int i = 0; i < count; i++) {
      if (lengths[i] > 0) {
        data.getBytes(offsets.at(start + rows[i]), bytes, starts[i], lengths[i]);
      }
    }
    return new BytesColumn(type, count, bytes, starts, lengths, gatherNulls(start, rows, count));
  }

  private byte[] copy(long start, int length) {
    byte[] bytes = new byte[length];
    if (length > 0) {
      data.getBytes(start, bytes, 0, length);
    }
    return bytes;
  }
}
