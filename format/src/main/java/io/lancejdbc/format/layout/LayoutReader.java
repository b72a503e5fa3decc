package io.lancejdbc.format.layout;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.column.VectorSink;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a field from files of version 2.1 or 2.2. */
public final class LayoutReader implements FieldReader {
  private final FieldTree.Node root;
  private final List<LeafColumn> leaves;
  private final DataType type;

  private LayoutReader(FieldTree.Node root, List<LeafColumn> leaves, DataType type) {
    this.root = root;
    this.leaves = leaves;
    this.type = type;
  }

  /**
   * Returns the reader of a column, or of a field that some structs lead to.
   *
   * @return null if no file of the fragment holds any of it
   */
  public static @Nullable FieldReader of(List<SchemaField> path, FragmentFiles files)
      throws IOException {
    int stored = 1;
    while (stored < path.size() && !path.get(stored - 1).isLeaf()) {
      stored++;
    }
    FieldTree tree = new FieldTree(files);
    FieldTree.Node node = tree.node(path.subList(0, stored));
    for (int depth = stored; node != null && depth < path.size(); depth++) {
      node = packedField(node, path.get(depth - 1).children().indexOf(path.get(depth)));
    }
    return node == null
        ? null
        : new LayoutReader(node, tree.leaves(), ArrowTypes.of(path.get(path.size() - 1).field()));
  }

  private static FieldTree.Node packedField(FieldTree.Node struct, int index) {
    return rows -> {
      Nested whole = struct.read(rows);
      return new Nested(NestedColumn.field(whole.values(), index), whole.nesting());
    };
  }

  @Override
  public int readableEnd(int row) throws IOException {
    int end = Integer.MAX_VALUE;
    for (LeafColumn leaf : leaves) {
      end = Math.min(end, leaf.readableEnd(row));
    }
    return end;
  }

  @Override
  public long rowBytes(int row) throws IOException {
    long bytes = 0;
    for (LeafColumn leaf : leaves) {
      bytes =
          LongMath.saturatedAdd(bytes, leaf.rowBytes(row) + (isBoxed() ? Boxed.VALUE_BYTES : 0));
    }
    return bytes;
  }

  @Override
  public boolean exceeds(Rows rows, long bytes) throws IOException {
    for (LeafColumn leaf : leaves) {
      if (leaf.exceeds(rows, bytes)) {
        return true;
      }
    }
    return false;
  }

  private boolean isBoxed() {
    return type.storage() == TypeKind.Storage.OBJECT;
  }

  @Override
  public long storedBytes() {
    return leaves.stream().mapToLong(LeafColumn::storedBytes).sum();
  }

  @Override
  public boolean mayHaveNulls(int row) throws IOException {
    return leaves.isEmpty()
        || type.kind() == TypeKind.BLOB
        || leaves.get(0).reader(row).mayHaveNulls();
  }

  @Override
  public int pickCost(int row) throws IOException {
    return isBoxed() ? 1 : leaves.get(0).reader(row).pickCost();
  }

  @Override
  public void plan(Rows rows) throws IOException {
    for (LeafColumn leaf : leaves) {
      leaf.plan(rows);
    }
  }

  @Override
  public Column read(Rows rows) throws IOException {
    Column values = root.read(rows).values();
    Expect.that(values.size() == rows.count(), "a column has another number of rows than its page");
    return values;
  }

  @Override
  public boolean lendVectors(Rows rows, VectorSink sink) throws IOException {
    return type.kind() == TypeKind.VECTOR
        && leaves.size() == 1
        && leaves.get(0).reader(rows.first()).lendVectors(rows, sink);
  }
}
