package io.lancejdbc.schema;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/**
 * A handle on a table. Under stock Calcite, all scans of one statement read the version that its
 * first scan found.
 */
final class LanceTable extends AbstractTable
    implements ProjectableFilterableTable, TranslatableTable {
  /**
   * The versions that each execution reads, by URI. Calcite makes one context for each execution.
   */
  private static final LoadingCache<DataContext, Map<String, Version>> PINNED =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

  private final Lake lake;
  private final SchemaPath schema;
  private final String name;
  private final @Nullable TableLocation knownLocation;
  private final Supplier<Shape> planned = Suppliers.memoize(this::readShape);

  private record Version(long number, String commitId) {}

  private record Shape(List<TableColumn> columns, long rowCount) {}

  LanceTable(Lake lake, SchemaPath schema, String name, @Nullable TableLocation knownLocation) {
    this.lake = lake;
    this.schema = schema;
    this.name = name;
    this.knownLocation = knownLocation;
  }

  TableLocation location() {
    return knownLocation != null ? knownLocation : locate();
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return rowType(planned.get().columns(), factory);
  }

  static RelDataType rowType(List<TableColumn> columns, RelDataTypeFactory factory) {
    RelDataTypeFactory.Builder row = factory.builder();
    for (TableColumn column : columns) {
      row.add(column.name(), CalciteTypes.of(column.type(), column.nullable(), factory));
    }
    return row.build();
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    context.getCluster().getPlanner().addRule(RowCountRule.INSTANCE);
    return LogicalTableScan.create(context.getCluster(), table, context.getTableHints());
  }

  @Override
  public Statistic getStatistic() {
    // Calcite trusts keys, which Lance does not enforce, and divides by the count.
    return Statistics.of((double) Math.max(1, planned.get().rowCount()), List.of());
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(
      DataContext root, List<RexNode> filters, int @Nullable [] projects) {
    List<TableColumn> columns = planned.get().columns();
    List<Expression> references = new ArrayList<>();
    for (TableColumn column : columns) {
      references.add(new ColumnRef(references.size(), column.type(), column.name()));
    }
    List<Expression> outputs =
        projects == null ? references : Arrays.stream(projects).mapToObj(references::get).toList();
    Expression filter = new FilterTranslator(references, root).take(filters);
    ScanRequest request = new ScanRequest(outputs, filter, List.of(), null, null);
    return ScanEnumerator.rows(
        closers -> {
          TableSnapshot snapshot = open(root);
          closers.accept(snapshot::close);
          ExecutionContext context = ScanEnumerator.newContext(Map.of());
          closers.accept(context::close);
          return snapshot.scan(request, PushdownMode.AUTO).open(context);
        },
        new CalciteValues(lake.truncateTimes()),
        root);
  }

  private TableSnapshot open(DataContext execution) {
    TableLocation location = locate();
    // A context without a start time is an application's own, which may serve many statements.
    Map<String, Version> versions =
        DataContext.Variable.UTC_TIMESTAMP.get(execution) == null
            ? new HashMap<>()
            : PINNED.getUnchecked(execution);
    Version pinned = versions.get(location.uri());
    Table table =
        pinned == null
            ? lake.opener().open(location, lake.cancellation())
            : lake.opener().openAsOf(location, pinned.number(), lake.cancellation());
    try {
      if (!table.columns().equals(planned.get().columns())) {
        throw conflict("The columns of table " + this + " have changed");
      }
      Version opened = new Version(table.version(), table.commitId());
      if (!opened.equals(versions.computeIfAbsent(location.uri(), uri -> opened))) {
        throw conflict("Table " + this + " was replaced while the statement ran");
      }
      return table;
    } catch (RuntimeException e) {
      table.close();
      throw e;
    }
  }

  private QueryException conflict(String problem) {
    return SqlState.CONFLICT
        .error(problem)
        .about(toString())
        .withRemedy("prepare the statement again");
  }

  private Shape readShape() {
    try (TableSnapshot snapshot = lake.opener().open(location(), lake.cancellation())) {
      return new Shape(snapshot.columns(), estimatedRows(snapshot));
    }
  }

  /** A table whose rows cannot be read still has columns, and fails when it is scanned. */
  private static long estimatedRows(TableSnapshot snapshot) {
    try {
      return snapshot.rowCount();
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_SUPPORTED) {
        throw e;
      }
      return 0;
    }
  }

  private TableLocation locate() {
    TableLocation location = lake.catalog().locate(schema, name);
    if (location == null) {
      throw SqlState.NO_SUCH_TABLE.error(
          "Table " + this + " was listed, but the catalog does not say where it lies");
    }
    return location;
  }

  @Override
  public String toString() {
    return schema + "." + SqlText.name(name);
  }
}
