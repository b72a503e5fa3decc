package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** Gives the columns of a result their Arrow form. */
public final class ArrowOutput {
  private static final long MAX_BLOB_BYTES = 16L << 20;

  private ArrowOutput() {}

  /**
   * Returns the field for a result column. A column that comes straight from a table keeps its
   * stored type.
   */
  public static Field field(String name, DataType type, boolean nullable, @Nullable Field stored) {
    if (type.kind() == TypeKind.BLOB) {
      return new Field(name, new FieldType(nullable, ArrowType.LargeBinary.INSTANCE, null), null);
    }
    return stored == null || isOpaque(type)
        ? ArrowFields.of(name, type, nullable)
        : plain(name, nullable, stored);
  }

  /** Tells whether a type is or contains BLOB or OTHER, which a scan does not return as stored. */
  public static boolean isOpaque(DataType type) {
    return type.kind() == TypeKind.BLOB
        || type.kind() == TypeKind.OTHER
        || type.fields().stream().anyMatch(field -> isOpaque(field.type()));
  }

  /** Drops what only storage understands: binary JSON, and dictionaries, which differ by file. */
  private static Field plain(String name, boolean nullable, Field stored) {
    if (ArrowTypes.of(stored).kind() == TypeKind.JSON) {
      return ArrowFields.of(name, DataType.JSON, nullable);
    }
    return new Field(
        name,
        new FieldType(nullable, ArrowTypes.storage(stored), null, stored.getMetadata()),
        stored.getChildren().stream()
            .map(child -> plain(child.getName(), child.isNullable(), child))
            .toList());
  }

  /**
   * Replaces the rows of a root by those of a batch from some row on.
   *
   * @return the number of rows taken, from one to {@code maxRows}
   */
  public static int fill(VectorSchemaRoot root, Batch batch, int start, int maxRows) {
    int count = rowsThatFit(batch, start, Math.min(maxRows, batch.size() - start));
    Batch rows = batch.slice(start, count);
    try {
      for (int i = 0; i < rows.columns().size(); i++) {
        FieldVector vector = root.getVector(i);
        if (!(batch.column(i) instanceof ArrowColumn stored
            && stored.window(start, count).copyTo(vector))) {
          ArrowVectors.fill(vector, rows.column(i));
        }
      }
      root.setRowCount(count);
    } catch (OutOfMemoryException e) {
      throw SqlState.MEMORY_LIMIT.error(
          "The Arrow allocator has no room for a batch of " + count + " rows", e);
    }
    return count;
  }

  private static int rowsThatFit(Batch batch, int start, int maxRows) {
    List<Column> blobs =
        batch.columns().stream().filter(column -> column.type().kind() == TypeKind.BLOB).toList();
    long bytes = 0;
    for (int row = 0; !blobs.isEmpty() && row < maxRows; row++) {
      for (Column column : blobs) {
        bytes += column.get(start + row) instanceof BlobValue blob ? blob.length() : 0;
      }
      if (bytes > MAX_BLOB_BYTES) {
        return Math.max(1, row);
      }
    }
    return maxRows;
  }
}
