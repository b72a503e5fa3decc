package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.Jsonb;
import org.jspecify.annotations.Nullable;

/**
 * Strings, binary values and documents.
 *
 * @param jsonb whether the bytes are Lance's binary form of JSON
 */
public record BytesFormat(@Override DataType type, boolean jsonb) implements ValueFormat {
  @Override
  public long heapBytes() {
    return 2L * Integer.BYTES;
  }

  /** Makes a column that may keep the arrays. The range at a NULL must lie within the data. */
  public HeapColumn column(
      byte[] data, int[] starts, int[] lengths, int count, boolean @Nullable [] nulls) {
    BytesColumn stored = new BytesColumn(type, count, data, starts, lengths, nulls);
    if (type.kind() == TypeKind.BLOB) {
      return Boxed.column(type, count, nulls, row -> BlobValue.of(stored.getBytes(row)));
    }
    return jsonb ? Jsonb.texts(stored) : stored;
  }
}
