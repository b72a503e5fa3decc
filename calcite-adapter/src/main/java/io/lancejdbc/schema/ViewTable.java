package io.lancejdbc.schema;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.function.sequence.Sequences;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.DeepStack;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.QueryPlanner;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.objects.StoredView;
import io.lancejdbc.storage.table.Warnings;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A stored view under stock Calcite. The driver's engine runs its query, once for each scan. */
final class ViewTable extends AbstractTable implements ScannableTable {
  private final Lake lake;
  private final SchemaPath schema;
  private final StoredView view;

  ViewTable(Lake lake, SchemaPath schema, StoredView view) {
    this.lake = lake;
    this.schema = schema;
    this.view = view;
  }

  @Override
  public Schema.TableType getJdbcTableType() {
    return Schema.TableType.VIEW;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return LanceTable.rowType(view.columns(), factory);
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext root) {
    return ScanEnumerator.rows(this::open, new CalciteValues(lake.truncateTimes()), root);
  }

  private Operator open(Consumer<Runnable> closers) {
    NameResolver names =
        new NameResolver(
            lake.catalog(), lake.opener(), schema, lake.fileAccess(), lake.cancellation());
    ViewTables tables = new ViewTables(names);
    closers.accept(tables::close);
    Runnable readOnly =
        () -> {
          throw SqlState.READ_ONLY.error("A Calcite schema is read-only");
        };
    Sequences sequences =
        new StatementSequences(
            names, new LocalObjects(() -> {}), readOnly, () -> ScanEnumerator.newContext(Map.of()));
    List<String> columns = view.columns().stream().map(TableColumn::name).toList();
    TableReference own = StoredViews.reference(schema, view.name());
    QueryPlan plan =
        DeepStack.call(
            () -> QueryPlanner.plan(Clauses.selectFrom(own, columns), tables, List.of()));
    if (!kinds(plan.root().outputTypes())
        .equals(kinds(view.columns().stream().map(TableColumn::type).toList()))) {
      throw SqlState.CONFLICT
          .error("The columns of view " + SqlText.name(view.name()) + " have changed")
          .withRemedy("prepare the statement again");
    }
    ExecutionContext context =
        ScanEnumerator.newContext(
            Map.of(
                TableResolver.class,
                tables,
                Sequences.class,
                sequences,
                Warnings.class,
                new Warnings(tables::warn)));
    closers.accept(context::close);
    return plan.root().open(context);
  }

  private static List<TypeKind> kinds(List<DataType> types) {
    return types.stream().map(DataType::kind).toList();
  }
}
