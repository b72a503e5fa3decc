package io.lancejdbc.format.array;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a field from files of version 2.0. */
public final class ArrayReader implements FieldReader {
  private static final int NUMBER_PICK_COST = 16;
  private static final int STRING_PICK_COST = 8;

  private final Node root;
  private final DataType type;

  private ArrayReader(Node root, DataType type) {
    this.root = root;
    this.type = type;
  }

  /**
   * Returns the reader of a column, or of a field that some structs lead to.
   *
   * @return null if no file of the fragment holds any of it
   */
  public static @Nullable FieldReader of(List<SchemaField> path, FragmentFiles files)
      throws IOException {
    Node root = new Nodes(files).of(path);
    return root instanceof MissingNode
        ? null
        : new ArrayReader(root, ArrowTypes.of(path.get(path.size() - 1).field()));
  }

  @Override
  public int readableEnd(int row) {
    return (int) Math.min(Integer.MAX_VALUE, root.readableEnd(row));
  }

  @Override
  public long rowBytes(int row) throws IOException {
    return root.rowBytes(row);
  }

  /** A page of offsets may stand for any number of pages of items, however they are spread. */
  @Override
  public boolean exceeds(Rows rows, long bytes) throws IOException {
    return !(root instanceof ColumnNode) && root.heapBytes(Runs.of(rows)) > bytes;
  }

  @Override
  public long storedBytes() {
    return root.storedBytes();
  }

  @Override
  public boolean mayHaveNulls(int row) throws IOException {
    return root.mayHaveNulls(row);
  }

  @Override
  public int pickCost(int row) throws IOException {
    return switch (type.storage()) {
      case OBJECT -> 1;
      case BYTES -> root.rowBytes(row) > 256 ? 1 : STRING_PICK_COST;
      default -> NUMBER_PICK_COST;
    };
  }

  @Override
  public void plan(Rows rows) throws IOException {
    root.plan(rows.isSparse() ? Runs.of(rows) : Runs.range(rows.first(), rows.end()));
  }

  @Override
  public Column read(Rows rows) throws IOException {
    return root.read(Runs.of(rows));
  }
}
