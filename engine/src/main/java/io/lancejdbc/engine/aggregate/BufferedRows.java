package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The rows that one aggregate keeps for all groups, in order of arrival. */
abstract sealed class BufferedRows {
  /** Covers the arrays that put the rows in order at the end. */
  private static final int ORDERING_BYTES_PER_ROW = 32;

  /** Rows, each with the number of its group. */
  record Part(int[] groups, List<HeapColumn> columns, int count) {}

  static BufferedRows of(AggregateLayout layout, boolean grouped) {
    int overhead =
        layout.strategy() == AggregateLayout.Strategy.COLLECT ? ORDERING_BYTES_PER_ROW : 0;
    return layout.spec().dropsDuplicates()
        ? new Distinct(layout.types(), grouped, overhead)
        : new All(layout.types());
  }

  abstract void add(Part rows);

  abstract int size();

  /** Returns all rows in one part. */
  abstract Part all();

  /** Passes all rows on in parts of moderate size. */
  abstract void forEachPart(Consumer<Part> action);

  abstract long estimatedBytes();

  private static final class All extends BufferedRows {
    private final List<ColumnBuilder> builders;
    private int[] groups = new int[0];
    private int size;
    private long bytes;

    All(List<DataType> types) {
      builders = types.stream().map(type -> ColumnBuilder.of(type, 0)).toList();
    }

    @Override
    void add(Part rows) {
      for (int i = 0; i < builders.size(); i++) {
        builders.get(i).appendAll(rows.columns().get(i));
        bytes += rows.columns().get(i).estimatedBytes();
      }
      if (size + rows.count() > groups.length) {
        groups = Arrays.copyOf(groups, Math.max(size + rows.count(), size + size / 2));
      }
      System.arraycopy(rows.groups(), 0, groups, size, rows.count());
      size += rows.count();
    }

    @Override
    int size() {
      return size;
    }

    @Override
    Part all() {
      return new Part(groups, builders.stream().map(ColumnBuilder::build).toList(), size);
    }

    @Override
    void forEachPart(Consumer<Part> action) {
      List<HeapColumn> columns = all().columns();
      for (int start = 0; start < size; start += Batch.TARGET_ROWS) {
        int count = Math.min(Batch.TARGET_ROWS, size - start);
        action.accept(
            new Part(
                Arrays.copyOfRange(groups, start, start + count),
                Columns.take(columns, Columns.range(start, count), count),
                count));
      }
    }

    @Override
    long estimatedBytes() {
      // A builder that doubles its arrays may be half empty.
      return 2 * bytes + (long) ORDERING_BYTES_PER_ROW * size;
    }
  }

  private static final class Distinct extends BufferedRows {
    private final KeyTable table;
    private final boolean grouped;
    private final int overheadPerRow;

    Distinct(List<DataType> types, boolean grouped, int overheadPerRow) {
      table = KeyTable.create(grouped ? Columns.concat(List.of(DataType.INTEGER), types) : types);
      this.grouped = grouped;
      this.overheadPerRow = overheadPerRow;
    }

    @Override
    void add(Part rows) {
      List<HeapColumn> keys = rows.columns();
      if (grouped) {
        keys = Columns.concat(List.of(Columns.ofGroups(rows.groups(), rows.count())), keys);
      }
      table.findOrAdd(keys, rows.count(), new int[rows.count()]);
    }

    @Override
    int size() {
      return table.size();
    }

    @Override
    Part all() {
      return part(0, size());
    }

    @Override
    void forEachPart(Consumer<Part> action) {
      for (int start = 0; start < size(); start += Batch.TARGET_ROWS) {
        action.accept(part(start, Math.min(Batch.TARGET_ROWS, size() - start)));
      }
    }

    @Override
    long estimatedBytes() {
      return table.estimatedBytes() + (long) overheadPerRow * size();
    }

    private Part part(int start, int count) {
      List<HeapColumn> keys = table.keys(start, count);
      int[] groups = new int[count];
      if (!grouped) {
        return new Part(groups, keys, count);
      }
      long[] numbers = keys.get(0).longs().values();
      Arrays.setAll(groups, row -> (int) numbers[row]);
      return new Part(groups, keys.subList(1, keys.size()), count);
    }
  }
}
