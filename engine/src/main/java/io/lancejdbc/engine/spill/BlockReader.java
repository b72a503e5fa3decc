package io.lancejdbc.engine.spill;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes what {@link BlockWriter} wrote. */
final class BlockReader {
  private final ByteBuffer buffer;

  BlockReader(ByteBuffer buffer) {
    this.buffer = buffer;
  }

  HeapColumn readColumn(DataType type, int size) {
    if (buffer.get() == BlockWriter.BOXED) {
      ColumnBuilder builder = ColumnBuilder.of(type, size);
      for (int row = 0; row < size; row++) {
        builder.appendValue(readValue(type));
      }
      return builder.build();
    }
    boolean[] nulls = readNulls(size);
    if (type.storage() == TypeKind.Storage.LONG) {
      long[] values = new long[size];
      advance(Long.BYTES * size).asLongBuffer().get(values);
      return new LongColumn(type, size, values, nulls);
    }
    if (type.storage() == TypeKind.Storage.DOUBLE) {
      return new DoubleColumn(type, size, readDoubles(size), nulls);
    }
    return readStrings(type, size, nulls);
  }

  private boolean @Nullable [] readNulls(int size) {
    if (buffer.get() != BlockWriter.NULL) {
      return null;
    }
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = buffer.get() == BlockWriter.NULL;
    }
    return nulls;
  }

  private BytesColumn readStrings(DataType type, int size, boolean @Nullable [] nulls) {
    int[] lengths = new int[size];
    advance(Integer.BYTES * size).asIntBuffer().get(lengths);
    int[] starts = new int[size];
    int total = 0;
    for (int row = 0; row < size; row++) {
      if (nulls != null && nulls[row]) {
        lengths[row] = 0;
      }
      starts[row] = total;
      total += lengths[row];
    }
    return new BytesColumn(type, size, readBytes(total), starts, lengths, nulls);
  }

  private @Nullable Object readValue(DataType type) {
    return switch (buffer.get()) {
      case BlockWriter.NULL -> null;
      case BlockWriter.FLOATS -> VectorValue.of(readFloats(buffer.getInt()));
      case BlockWriter.DOUBLES -> VectorValue.of(readDoubles(buffer.getInt()));
      case BlockWriter.BOXED -> readList(type, buffer.getInt());
      default -> readScalar(type);
    };
  }

  private List<@Nullable Object> readList(DataType type, int size) {
    @Nullable Object[] parts = new Object[size];
    for (int i = 0; i < size; i++) {
      parts[i] = readValue(BlockWriter.partType(type, i));
    }
    return BoxedValues.listOf(parts);
  }

  private Object readScalar(DataType type) {
    return switch (type.kind()) {
      case DECIMAL -> {
        int scale = buffer.getInt();
        yield new BigDecimal(new BigInteger(readBytes(buffer.getInt())), scale);
      }
      case REAL, DOUBLE -> buffer.getDouble();
      case VARCHAR, JSON, OTHER -> new String(readBytes(buffer.getInt()), StandardCharsets.UTF_8);
      case VARBINARY, UUID -> readBytes(buffer.getInt());
      case BLOB -> BlobValue.of(readBytes(buffer.getInt()));
      default -> LongValues.box(type, buffer.getLong());
    };
  }

  private float[] readFloats(int count) {
    float[] values = new float[count];
    advance(Float.BYTES * count).asFloatBuffer().get(values);
    return values;
  }

  private double[] readDoubles(int count) {
    double[] values = new double[count];
    advance(Double.BYTES * count).asDoubleBuffer().get(values);
    return values;
  }

  private byte[] readBytes(int count) {
    byte[] bytes = new byte[count];
    buffer.get(bytes);
    return bytes;
  }

  /** Steps over some bytes, and returns a buffer through which to read them. */
  private ByteBuffer advance(int bytes) {
    ByteBuffer view = buffer.slice().order(ByteOrder.nativeOrder());
    buffer.position(buffer.position() + bytes);
    return view;
  }
}
