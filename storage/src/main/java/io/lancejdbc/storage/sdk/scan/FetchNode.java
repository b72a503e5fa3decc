package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.sdk.version.TableVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends stored columns to rows that are known by their keys, so that only the rows that are
 * wanted are read in full.
 *
 * @param key the input's column of values of {@link #key(LanceSnapshot)}, which do not repeat
 * @param lenient whether a key without a row is dropped; otherwise it is damage
 */
record FetchNode(
    @Override PlanNode input,
    int key,
    LanceSnapshot table,
    List<StoredPath> columns,
    boolean lenient)
    implements UnaryNode {
  private static final long FETCH_BYTES = 8L << 20;

  /** Returns the hidden column to find rows by. Lance mistakes addresses for stable row ids. */
  public static StoredPath key(LanceSnapshot table) {
    return table.handle().get().hasStableRowIds() ? StoredPath.ROW_ID : StoredPath.ROW_ADDRESS;
  }

  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(input.outputTypes().stream(), columns.stream().map(StoredPath::type))
        .toList();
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
    private final RefCounted<TableVersion> version = table.handle().retain();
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
      Batch fetched = null;
      while (fetched == null || fetched.size() == 0) {
        if (batch == null || position == batch.size()) {
          batch = source.next();
          position = 0;
        }
        if (batch == null) {
          return null;
        }
        Batch rows = batch.slice(position, (int) Math.min(step, batch.size() - position));
        position += rows.size();
        fetched = fetch(rows);
      }
      return fetched;
    }

    private Batch fetch(Batch known) {
      long[] keys = Arrays.copyOf(known.column(key).longs().values(), known.size());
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
      ReadSpec spec = new ReadSpec(read, filter, true, 0, ScanPlan.NO_LIMIT, false);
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
      int[] existing =
          IntStream.range(0, keys.length).filter(row -> positions.containsKey(keys[row])).toArray();
      if (existing.length < keys.length && !lenient) {
        throw LanceFailures.damaged(table.location(), "a row cannot be found by its id");
      }
      int[] order =
          Arrays.stream(existing).map(row -> positions.getOrDefault(keys[row], -1)).toArray();
      List<Column> all =
          new ArrayList<>(
              (existing.length < keys.length ? known.take(existing, existing.length) : known)
                  .columns());
      builders.forEach(builder -> all.add(builder.build().take(order, order.length)));
      return new Batch(all, order.length);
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
