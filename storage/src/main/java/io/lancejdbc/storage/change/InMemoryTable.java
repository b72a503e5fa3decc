package io.lancejdbc.storage.change;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.write.WriteFailures;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.StaticTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One version of a temporary table where Lance has no library. Its rows lie on the heap and spill
 * to a file, as those of a transaction do.
 */
public final class InMemoryTable implements StaticTable {
  private static final int FRAGMENT_BITS = 16;

  /** The latest versions, by a URI that no other table has had. */
  private static final Map<String, Version> LATEST = new ConcurrentHashMap<>();

  private final TableLocation location;
  private final Version version;

  /**
   * What a table holds between two changes.
   *
   * @param rows each with its address as its last column, the deleted ones among them
   */
  private record Version(
      long number,
      Schema schema,
      List<String> key,
      SpooledRows rows,
      long written,
      AddressSet deleted) {}

  private InMemoryTable(TableLocation location, Version version) {
    this.location = location;
    this.version = version;
  }

  /** Creates a table from a stream, which it closes, and returns the number of rows. */
  public static long create(
      TableLocation location,
      Schema schema,
      List<String> key,
      Operator rows,
      ExecutionContext context) {
    List<DataType> types =
        Stream.concat(schema.getFields().stream().map(ArrowTypes::of), Stream.of(DataType.BIGINT))
            .toList();
    Version empty =
        new Version(
            0,
            schema,
            key,
            new SpooledRows(new Spool(types, context.settings())),
            0,
            new AddressSet());
    LATEST.put(location.uri(), empty);
    RowChanges.inserting(rows, context.cancellation())
        .commit(new InMemoryTable(location, empty), context);
    return Objects.requireNonNull(open(location)).rowCount();
  }

  /** Returns the latest version of a table; null if it is not held here. */
  public static @Nullable InMemoryTable open(TableLocation location) {
    Version latest = LATEST.get(location.uri());
    return latest == null ? null : new InMemoryTable(location, latest);
  }

  /** Releases a table, if it is held here. */
  public static void drop(TableLocation location) {
    Version last = LATEST.remove(location.uri());
    if (last != null) {
      last.rows().spool().close();
    }
  }

  /** Creates a table like this one, with the rows of a changed form of it. */
  public void copy(UncommittedTable rows, TableLocation target, ExecutionContext context) {
    ScanRequest all = new ScanRequest(columnValues(), null, List.of(), null, null);
    create(
        target,
        version.schema(),
        version.key(),
        rows.scan(all, PushdownMode.AUTO).open(context),
        context);
  }

  private List<Expression> columnValues() {
    List<Expression> values = new ArrayList<>();
    columns()
        .forEach(column -> values.add(new ColumnRef(values.size(), column.type(), column.name())));
    return values;
  }

  public void truncate() {
    publish(new SpooledRows(version.rows().spool()), 0, new AddressSet());
  }

  /** Adds rows and, once they are all read and checked, removes those at some addresses. */
  public void commit(Operator coming, AddressSet going, Runnable check) {
    RowEncoder encoder = new RowEncoder(location, arrowFields());
    SpooledRows rows = version.rows();
    long written = version.written();
    try (coming) {
      for (Batch batch = coming.next(); batch != null; batch = coming.next()) {
        long[] addresses =
            LongStream.range(written, written + batch.size())
                .map(
                    row ->
                        ((row >>> FRAGMENT_BITS) << Integer.SIZE)
                            | (row & ((1 << FRAGMENT_BITS) - 1)))
                .toArray();
        rows =
            rows.plus(
                Batches.beside(encoder.asStored(batch), batchOf(addresses)),
                version.deleted()::without);
        written += batch.size();
      }
    }
    check.run();
    AddressSet deleted = version.deleted().copy();
    deleted.addAll(batchOf(going.stored()).column(0).longs());
    publish(rows, written, deleted);
  }

  private static Batch batchOf(long[] addresses) {
    return new Batch(
        List.of(new LongColumn(DataType.BIGINT, addresses.length, addresses, null)),
        addresses.length);
  }

  private void publish(SpooledRows rows, long written, AddressSet deleted) {
    Version next =
        new Version(version.number() + 1, version.schema(), version.key(), rows, written, deleted);
    if (!LATEST.replace(location.uri(), version, next)) {
      throw WriteFailures.conflict(location, "changed it meanwhile");
    }
  }

  @Override
  public TableLocation location() {
    return location;
  }

  @Override
  public long version() {
    return version.number();
  }

  @Override
  public List<TableColumn> columns() {
    return ColumnMetadata.columnsOf(arrowFields());
  }

  @Override
  public List<Field> arrowFields() {
    return version.schema().getFields();
  }

  @Override
  public long rowCount() {
    return version.written() - version.deleted().size();
  }

  @Override
  public @Nullable String comment() {
    return version.schema().getCustomMetadata().get(ColumnMetadata.COMMENT);
  }

  @Override
  public List<String> primaryKey() {
    return version.key();
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    List<TableColumn> all = Stream.concat(columns().stream(), HIDDEN_COLUMNS.stream()).toList();
    List<Expression> values = columnValues();
    Expression address = new ColumnRef(values.size(), DataType.BIGINT);
    values.addAll(
        List.of(
            address,
            address,
            Functions.call("/", address, new Constant(1L << Integer.SIZE, DataType.BIGINT))));
    PlanNode node =
        FilterNode.over(
            new ProjectNode(MappedNode.without(version.rows(), version.deleted()), values),
            request.filter());
    List<SortKey> keys = new ArrayList<>(request.order());
    keys.add(new SortKey(UncommittedScan.address(this).index(), false, false));
    List<String> names = all.stream().map(TableColumn::name).toList();
    return new ProjectNode(request.limited(node, keys, names), request.outputs());
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    PlanNode rows = scan(ScanRequest.counting(filter), pushdown);
    return new AggregateNode(rows, List.of(), List.of(AggregateSpec.countOfRows()), List.of());
  }

  @Override
  public void close() {}
}
