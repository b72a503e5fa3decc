package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.FixedListFormat;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Vectors and other lists of one size, whose elements have an encoding of their own. */
record FixedListValues(FixedListFormat format, Values elements, ReadContext context)
    implements Values {
  @Override
  public long valueBytes() {
    return format.heapBytes();
  }

  @Override
  public boolean mayHaveNulls() {
    return false;
  }

  @Override
  public void plan(Runs values) throws IOException {
    elements.plan(values.times(format.size()));
  }

  @Override
  public Column read(Runs values, boolean @Nullable [] nulls) throws IOException {
    int count = (int) values.count();
    int size = format.size();
    Runs items = values.times(size);
    Values inner = elements instanceof NullableValues nullable ? nullable.inner() : elements;
    if (format.type().kind() == TypeKind.VECTOR && inner instanceof FlatValues flat) {
      return vectors(flat, items, count, nulls);
    }
    int total = context.allow(items.count(), Long.BYTES);
    boolean[] unused = nulls == null ? null : new boolean[total];
    for (int i = 0; nulls != null && unused != null && i < count; i++) {
      Arrays.fill(unused, i * size, (i + 1) * size, nulls[i]);
    }
    int[] offsets = new int[count + 1];
    Arrays.setAll(offsets, i -> i * size);
    Column lists =
        NestedColumn.lists(format.type(), count, nulls, offsets, elements.read(items, unused));
    return format.type().kind() == TypeKind.VECTOR ? lists.decode() : lists;
  }

  private Column vectors(FlatValues flat, Runs items, int count, boolean @Nullable [] nulls)
      throws IOException {
    context.allow(items.count(), flat.width());
    boolean[] gaps =
        elements instanceof NullableValues nullable ? nullable.validity().clearBits(items) : null;
    byte[] data = flat.borrow(items);
    return gaps == null
        ? format.range(data, 0, 0, count, nulls)
        : Boxed.column(
            format.type(), count, nulls, row -> format.list(data, 0, row, gapsOf(gaps, row)));
  }

  /** Returns the flags of one vector's NULL elements, or null if it has none. */
  private boolean @Nullable [] gapsOf(boolean @Nullable [] gaps, int row) {
    int start = row * format.size();
    int end = start + format.size();
    for (int i = start; gaps != null && i < end; i++) {
      if (gaps[i]) {
        return Arrays.copyOfRange(gaps, start, end);
      }
    }
    return null;
  }
}
