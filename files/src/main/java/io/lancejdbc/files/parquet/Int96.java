package io.lancejdbc.files.parquet;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/**
 * Decodes Parquet's INT96 timestamps, which Spark, Hive and Impala write. Arrow's own reading wraps
 * around outside the years 1677 to 2262, so it is made to give their twelve bytes instead.
 */
final class Int96 {
  static final int BYTES = 12;

  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private Int96() {}

  /** Gives the INT96 leaves of some fields the type of their bytes. */
  static List<Field> asBytes(List<Field> fields, Iterator<ParquetLeaf> leaves) {
    List<Field> result = new ArrayList<>();
    for (Field field : fields) {
      boolean replaced =
          field.getChildren().isEmpty() && leaves.hasNext() && leaves.next() == ParquetLeaf.INT96;
      result.add(
          new Field(
              field.getName(),
              replaced
                  ? new FieldType(field.isNullable(), new ArrowType.FixedSizeBinary(BYTES), null)
                  : field.getFieldType(),
              asBytes(field.getChildren(), leaves)));
    }
    return result;
  }

  static Column decoded(Column raw, DataType type) {
    BytesColumn bytes = raw.bytes();
    ByteBuffer data = littleEndian(bytes.data());
    long[] values = new long[raw.size()];
    Arrays.setAll(values, row -> bytes.isNull(row) ? 0 : stored(data, bytes.starts()[row], type));
    return new LongColumn(type, values.length, values, bytes.nulls());
  }

  static Object decoded(byte[] raw, DataType type) {
    return LongValues.box(type, stored(littleEndian(raw), 0, type));
  }

  private static long stored(ByteBuffer data, int start, DataType type) {
    long day = data.getInt(start + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
    long ofDay = Math.floorDiv(data.getLong(start), NANOS_PER_SECOND / type.unitsPerSecond());
    try {
      return Math.addExact(Math.multiplyExact(day, SECONDS_PER_DAY * type.unitsPerSecond()), ofDay);
    } catch (ArithmeticException e) {
      boolean nanos = type.unitsPerSecond() == NANOS_PER_SECOND;
      throw SqlState.DATETIME_OVERFLOW.error(
          "A timestamp on "
              + LocalDate.ofEpochDay(day)
              + " does not fit "
              + type
              + (nanos ? "; read it as TIMESTAMP, with the option types of read_parquet" : ""),
          e);
    }
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
