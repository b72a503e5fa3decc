package io.lancejdbc.format.value;

import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** A packed struct, whose fields lie together in one column. */
public record StructFormat(@Override DataType type, List<ValueFormat> fields)
    implements ValueFormat {
  @Override
  public long heapBytes() {
    return 2 * Boxed.VALUE_BYTES
        + fields.stream().mapToLong(field -> Boxed.VALUE_BYTES + field.heapBytes()).sum();
  }
}
