package io.lancejdbc.catalog.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends stored columns to rows that are known by their keys, so that only the rows that are
 * wanted are read in full.
 *
 * @param key the input's column of values of {@link #key(LanceSnapshot)}, which do not repeat
 */
record FetchNode(PlanNode input, int key, LanceSnapshot table, List<StoredPath> columns)
    implements PlanNode {
  private static final long FETCH_BYTES = 8L << 20;

  /** Returns the hidden column to find rows by. Lance mistakes addresses for stable row ids. */
  static StoredPath key(LanceSnapshot table) {
    return table.handle().get().hasStableRowIds() ? StoredPath.ROW_ID : StoredPath.ROW_ADDRESS;
  }

  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(input.outputTypes().stream(), columns.stream().map(StoredPath::type))
        .toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LanceFetch columns=" + columns;
  }

  @Override
  public Operator open(ExecutionContext context) {
    return new Fetch(input.open(context), context);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return input.openParallel(context, limit).stream()
        .<Operator>map(rows -> new Fetch(rows, context))
        .toList();
  }

  private final class Fetch implements Operator {
    private final Operator source;
    private final ExecutionContext context;
    private final Shared<TableVersion> version = table.handle().retain();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final long step = Math.max(1, FETCH_BYTES / RowWidths.of(columns, table));
    private @Nullable Batch batch;
    private int position;

    Fetch(Operator source, ExecutionContext context) {
      this.source = source;
      this.context = context;
    }

    @Override
    public @Nullable Batch next() {
      if (batch == null || position == batch.size()) {
        batch = source.next();
        position = 0;
      }
      if (batch == null) {
        return null;
      }
      Batch rows = batch.slice(position, (int) Math.min(step, batch.size() - position));
      position += rows.size();
      List<Column> all = new ArrayList<>(rows.columns());
      all.addAll(fetch(Arrays.copyOf(rows.column(key).longs().values(), rows.size())));
      return new Batch(all, rows.size());
    }

    private List<HeapColumn> fetch(long[] keys) {
      String filter =
          Arrays.stream(keys)
              .sorted()
              .mapToObj(Long::toString)
              .collect(Collectors.joining(",", key(table) + " IN (", ")"));
      List<StoredPath> read = new ArrayList<>(columns);
      read.add(key(table));
      List<ColumnBuilder> builders =
          columns.stream().map(column -> ColumnBuilder.of(column.type(), keys.length)).toList();
      Map<Long, Integer> positions = new HashMap<>();
      ReadSpec spec = new ReadSpec(read, filter, true, 0, ReadSpec.ALL, false);
      try (Operator rows = new ReadNode(table, spec, false).open(context)) {
        for (Batch found = rows.next(); found != null; found = rows.next()) {
          for (int row = 0; row < found.size(); row++) {
            positions.put(found.column(columns.size()).getLong(row), positions.size());
          }
          for (int i = 0; i < builders.size(); i++) {
            builders.get(i).appendAll(found.column(i).decode());
          }
        }
      }
      int[] order =
          Arrays.stream(keys).mapToInt(wanted -> positions.getOrDefault(wanted, -1)).toArray();
      if (Arrays.stream(order).anyMatch(row -> row < 0)) {
        throw LanceFailures.damaged(table.location(), "a row cannot be found by its id");
      }
      return builders.stream().map(builder -> builder.build().take(order, order.length)).toList();
    }

    @Override
    public void close() {
      if (closed.compareAndSet(false, true)) {
        source.close();
        version.release();
      }
    }
  }
}
