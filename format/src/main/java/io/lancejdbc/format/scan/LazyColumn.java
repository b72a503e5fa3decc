package io.lancejdbc.format.scan;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.VectorSink;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.Rows;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows of a stored column, which are read and decoded only as far as something uses them. */
final class LazyColumn implements Column {
  private final FragmentReader reader;
  private final DataType type;
  private final Rows rows;
  private final boolean mayHaveNulls;
  private final int pickCost;
  private final Source source;
  private @Nullable Column loaded;

  interface Source {
    Column read(Rows rows) throws IOException;

    /** As {@link FieldReader#lendVectors}. */
    default boolean lendVectors(Rows rows, VectorSink sink) throws IOException {
      return false;
    }

    static Source of(FieldReader field) {
      return new Source() {
        @Override
        public Column read(Rows rows) throws IOException {
          return field.read(rows);
        }

        @Override
        public boolean lendVectors(Rows rows, VectorSink sink) throws IOException {
          return field.lendVectors(rows, sink);
        }
      };
    }
  }

  /** Takes how many rows are decoded in bulk in the time that picking one takes. */
  LazyColumn(
      FragmentReader reader,
      DataType type,
      Rows rows,
      boolean mayHaveNulls,
      int pickCost,
      Source source) {
    this.reader = reader;
    this.type = type;
    this.rows = rows;
    this.mayHaveNulls = mayHaveNulls;
    this.pickCost = pickCost;
    this.source = source;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public int size() {
    return rows.count();
  }

  @Override
  public boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  @Override
  public boolean isNull(int row) {
    return mayHaveNulls && load().isNull(row);
  }

  @Override
  public @Nullable Object get(int row) {
    return load().get(row);
  }

  @Override
  public HeapColumn decode() {
    return load().decode();
  }

  @Override
  public Column load() {
    if (loaded == null) {
      loaded = read(rows);
    }
    return loaded;
  }

  @Override
  public Column take(int[] positions, int count) {
    if (loaded != null || count > (size() - 1) / pickCost) {
      return load().take(positions, count);
    }
    int[] distinct = new int[count];
    int[] places = new int[count];
    int found = 0;
    for (int i = 0, last = -1; i < count; i++) {
      int position = positions[i];
      if (position > last) {
        distinct[found++] = position;
        last = position;
      } else if (position >= 0 && position < last) {
        return load().take(positions, count);
      }
      places[i] = position < 0 ? -1 : found - 1;
    }
    if (found == 0) {
      return HeapColumn.repeat(type, null, count);
    }
    Column picked = read(rows.take(found == count ? distinct : Arrays.copyOf(distinct, found)));
    return found == count ? picked : picked.take(places, count);
  }

  @Override
  public boolean lendVectors(int @Nullable [] positions, int count, VectorSink sink) {
    if (loaded != null || count == 0) {
      return false;
    }
    for (int i = 0; positions != null && i < count; i++) {
      if (positions[i] <= (i == 0 ? -1 : positions[i - 1])) {
        return false;
      }
    }
    Rows wanted = positions == null ? rows : rows.take(Arrays.copyOf(positions, count));
    return reader.attempt(() -> source.lendVectors(wanted, sink));
  }

  private Column read(Rows wanted) {
    return reader.attempt(() -> source.read(wanted));
  }
}
