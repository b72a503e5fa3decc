package io.lancejdbc.storage.sdk.scan;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.version.VersionTotals;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Estimates how many bytes some columns take in one row, once decoded. */
final class RowWidths {
  private static final int MIN_VARIABLE_BYTES = 24;
  private static final int COLUMN_OVERHEAD_BYTES = 400;
  private static final int BLOB_ADDRESS_BYTES = 32;

  private RowWidths() {}

  static long of(Collection<StoredPath> paths, LanceSnapshot table) {
    long bytes = 0;
    int variable = 0;
    for (StoredPath path : paths) {
      Field field = path.field();
      if (field == null || path.type().kind() == TypeKind.BLOB) {
        bytes += field == null ? Long.BYTES : BLOB_ADDRESS_BYTES;
      } else {
        bytes += fixedBytes(field);
        variable += isVariable(field) ? 1 : 0;
      }
    }
    return Math.max(1, variable == 0 ? bytes : bytes + variable * variableBytes(table));
  }

  /** Only the size of whole files is known, so the columns of variable width share what is left. */
  private static long variableBytes(LanceSnapshot table) {
    List<Field> fields = table.schema().fields();
    VersionTotals files = table.handle().get().totals();
    long data = files.bytes() - files.fragments() * fields.size() * COLUMN_OVERHEAD_BYTES;
    long left =
        data / Math.max(1, files.physicalRows())
            - fields.stream().mapToLong(RowWidths::fixedBytes).sum();
    return Math.max(
        MIN_VARIABLE_BYTES,
        left / Math.max(1, fields.stream().filter(RowWidths::isVariable).count()));
  }

  private static long fixedBytes(Field field) {
    ArrowType type = ArrowTypes.storage(field);
    return switch (type.getTypeID()) {
      case Null -> 0;
      case Bool -> 1;
      case Int -> ((ArrowType.Int) type).getBitWidth() / Byte.SIZE;
      case FloatingPoint ->
          Short.BYTES << ((ArrowType.FloatingPoint) type).getPrecision().getFlatbufID();
      case Decimal -> ((ArrowType.Decimal) type).getBitWidth() / Byte.SIZE;
      case FixedSizeBinary -> ((ArrowType.FixedSizeBinary) type).getByteWidth();
      case FixedSizeList ->
          ((ArrowType.FixedSizeList) type).getListSize() * fixedBytes(field.getChildren().get(0));
      case Struct -> field.getChildren().stream().mapToLong(RowWidths::fixedBytes).sum();
      case Time, Timestamp, Duration, Interval -> Long.BYTES;
      default -> Integer.BYTES;
    };
  }

  private static boolean isVariable(Field field) {
    return switch (ArrowTypes.storage(field).getTypeID()) {
      case Utf8, LargeUtf8, Binary, LargeBinary, List, LargeList, Map -> true;
      default -> field.getChildren().stream().anyMatch(RowWidths::isVariable);
    };
  }
}
