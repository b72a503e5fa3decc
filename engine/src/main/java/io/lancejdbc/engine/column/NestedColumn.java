package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists, maps or structs as the columns of their parts. They are boxed only if they are decoded.
 */
public final class NestedColumn implements Column {
  private final DataType type;
  private final int size;
  private final boolean @Nullable [] nulls;
  private final int @Nullable [] offsets;
  private final List<Column> parts;
  private @Nullable ObjectColumn decoded;

  private NestedColumn(
      DataType type,
      int size,
      boolean @Nullable [] nulls,
      int @Nullable [] offsets,
      List<Column> parts) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
    this.offsets = offsets;
    this.parts = parts;
  }

  /** Returns lists or maps, each of the elements from its offset to the next. */
  public static NestedColumn lists(
      DataType type, int size, boolean @Nullable [] nulls, int[] offsets, Column elements) {
    return new NestedColumn(type, size, nulls, offsets, List.of(elements));
  }

  /** Returns structs, of which each field has a row for every struct. */
  public static NestedColumn structs(
      DataType type, int size, boolean @Nullable [] nulls, List<? extends Column> fields) {
    return new NestedColumn(type, size, nulls, null, List.copyOf(fields));
  }

  /** Takes boxed lists, maps or structs apart. */
  public static NestedColumn of(HeapColumn boxed) {
    DataType type = boxed.type();
    int size = boxed.size();
    if (type.kind() == TypeKind.STRUCT) {
      List<HeapColumn> fields =
          IntStream.range(0, type.fields().size()).mapToObj(i -> field(boxed, i)).toList();
      return structs(type, size, boxed.nulls(), fields);
    }
    ColumnBuilder elements = ColumnBuilder.of(type.element(), size);
    int[] offsets = new int[size + 1];
    for (int row = 0; row < size; row++) {
      if (boxed.get(row) instanceof List<?> list) {
        list.forEach(elements::appendValue);
      }
      offsets[row + 1] = elements.size();
    }
    return lists(type, size, boxed.nulls(), offsets, elements.build());
  }

  /** Returns one field of some structs. */
  public static HeapColumn field(Column structs, int index) {
    ColumnBuilder values =
        ColumnBuilder.of(structs.type().fields().get(index).type(), structs.size());
    for (int row = 0; row < structs.size(); row++) {
      values.appendValue(structs.get(row) instanceof List<?> struct ? struct.get(index) : null);
    }
    return values.build();
  }

  public boolean @Nullable [] nulls() {
    return nulls;
  }

  /** Returns where each list begins among the elements, and where the last ends. */
  public int[] offsets() {
    return Objects.requireNonNull(offsets);
  }

  /** Returns the fields of structs, or the one column of the elements of lists. */
  public List<Column> parts() {
    return parts;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row) || decoded != null) {
      return decoded == null ? null : decoded.get(row);
    }
    @Nullable Object[] values;
    if (offsets == null) {
      values = new Object[parts.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = parts.get(i).get(row);
      }
    } else {
      Column elements = parts.get(0);
      int start = offsets[row];
      values = new Object[offsets[row + 1] - start];
      for (int i = 0; i < values.length; i++) {
        values[i] = elements.get(start + i);
      }
    }
    return BoxedValues.listOf(values);
  }

  @Override
  public Column load() {
    return this;
  }

  @Override
  public ObjectColumn decode() {
    if (decoded == null) {
      decoded = ObjectColumn.of(this);
    }
    return decoded;
  }

  @Override
  public ObjectColumn take(int[] rows, int count) {
    return count >= size ? decode().take(rows, count) : ObjectColumn.of(this, rows, count);
  }
}
