package io.lancejdbc.format.layout;

import com.google.common.collect.ImmutableList;
import com.google.common.math.LongMath;
import com.google.common.primitives.Booleans;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.value.BlobDescriptions;
import io.lancejdbc.format.value.FragmentFiles;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Puts a field's values together from the columns of its leaves. Each leaf's levels describe all
 * the lists and structs around it.
 */
final class FieldTree {
  private static final String MISMATCH = "the columns of a struct have different lengths";

  private final FragmentFiles files;
  private final List<LeafColumn> leaves = new ArrayList<>();

  /** Reads a field. A field that no file holds has none. */
  interface Node {
    Nested read(Rows rows) throws IOException;
  }

  FieldTree(FragmentFiles files) {
    this.files = files;
  }

  List<LeafColumn> leaves() {
    return leaves;
  }

  private static boolean isBlobStruct(Field field) {
    return ArrowTypes.storage(field) instanceof ArrowType.Struct && FieldKinds.isBlob(field);
  }

  /** Returns the node for the last of some fields that each hold the next. */
  @Nullable Node node(List<SchemaField> path) throws IOException {
    SchemaField field = path.get(path.size() - 1);
    if (field.isLeaf()) {
      return leaf(path);
    }
    List<@Nullable Node> children = new ArrayList<>();
    for (SchemaField child : field.children()) {
      children.add(node(ImmutableList.<SchemaField>builder().addAll(path).add(child).build()));
    }
    if (children.stream().allMatch(Objects::isNull)) {
      return null;
    }
    DataType type = ArrowTypes.of(field.field());
    int depth = path.size() - 1;
    if (type.kind() == TypeKind.STRUCT) {
      return rows -> struct(type, depth, children, rows);
    }
    Node elements = Objects.requireNonNull(children.get(0));
    if (field.field().getType() instanceof ArrowType.FixedSizeList fixed) {
      return rows -> fixedList(type, depth, fixed.getListSize(), elements.read(rows));
    }
    return rows -> list(type, depth, elements.read(rows));
  }

  private @Nullable Node leaf(List<SchemaField> path) throws IOException {
    Field field = path.get(path.size() - 1).field();
    FragmentFiles.Located located = files.find(path.get(path.size() - 1));
    if (located == null) {
      return null;
    }
    if (field.getType() instanceof ArrowType.Struct
        && field.getChildren().isEmpty()
        && !isBlobStruct(field)) {
      return emptyStructs(path);
    }
    boolean[] lists = new boolean[path.size()];
    long factor = 1;
    for (int depth = 0; depth < path.size() - 1; depth++) {
      ArrowType type = ArrowTypes.storage(path.get(depth).field());
      if (type instanceof ArrowType.FixedSizeList fixed) {
        if (Booleans.contains(lists, true) || fixed.getListSize() <= 0) {
          throw new UnsupportedFormatException("a fixed-size list of structs inside a list");
        }
        factor = LongMath.saturatedMultiply(factor, fixed.getListSize());
      }
      lists[depth] = !(type instanceof ArrowType.Struct || type instanceof ArrowType.FixedSizeList);
    }
    ValueFormat format = isBlobStruct(field) ? BlobDescriptions.ofStruct() : ValueFormat.of(field);
    LeafColumn column =
        new LeafColumn(located.column(), new Leaf(format, lists, located.input(), files), factor);
    leaves.add(column);
    return isBlobStruct(field) ? new StructBlobs(column, located.input(), files) : column::read;
  }

  /**
   * Lance stores a struct without fields only where it and all around it are there in every row.
   */
  private static Node emptyStructs(List<SchemaField> path) {
    DataType type = ArrowTypes.of(path.get(path.size() - 1).field());
    return rows -> {
      Nesting nesting = new Nesting(path.size());
      IntStream.range(0, path.size())
          .forEach(depth -> nesting.set(depth, rows.count(), null, null));
      return new Nested(NestedColumn.structs(type, rows.count(), null, List.of()), nesting);
    };
  }

  /** A field that was added later lies in another file, to which the struct is NULL. */
  private static Nested struct(DataType type, int depth, List<@Nullable Node> children, Rows rows)
      throws IOException {
    List<@Nullable Column> found = new ArrayList<>();
    Nesting nesting = null;
    for (Node child : children) {
      Nested field = child == null ? null : child.read(rows);
      found.add(field == null ? null : field.values());
      if (field != null && nesting == null) {
        nesting = field.nesting();
      } else if (field != null && nesting != null) {
        Expect.that(field.values().size() == nesting.count(depth), MISMATCH);
        nesting.keepNullsOf(field.nesting(), depth);
      }
    }
    int count = Objects.requireNonNull(nesting).count(depth);
    List<Column> fields = new ArrayList<>();
    for (Column values : found) {
      fields.add(
          values != null
              ? values
              : HeapColumn.repeat(type.fields().get(fields.size()).type(), null, count));
    }
    return new Nested(NestedColumn.structs(type, count, nesting.nulls(depth), fields), nesting);
  }

  private static Nested list(DataType type, int depth, Nested elements) {
    Nesting nesting = elements.nesting();
    return new Nested(
        NestedColumn.lists(
            type,
            nesting.count(depth),
            nesting.nulls(depth),
            nesting.offsets(depth),
            elements.values()),
        nesting);
  }

  private static Nested fixedList(DataType type, int depth, int size, Nested elements) {
    Nesting nesting = elements.nesting();
    nesting.thin(depth, size);
    int[] offsets = IntStream.rangeClosed(0, nesting.count(depth)).map(row -> row * size).toArray();
    return new Nested(
        NestedColumn.lists(
            type, nesting.count(depth), nesting.nulls(depth), offsets, elements.values()),
        nesting);
  }
}
