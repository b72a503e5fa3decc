package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.ValuesNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.CatalogChanges;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a CREATE TABLE puts into its table: a checked definition, and rows of its types. */
record TableContents(
    TableDefinition definition,
    PlanNode rows,
    ExecutionContext execution,
    List<QueryPlan.TableUse> sources) {

  static TableContents of(
      Definition.CreateTable statement, @Nullable SchemaPath home, CommandContext context) {
    TableOptions options = TableOptions.parse(statement.options());
    List<TableColumn> columns = NewColumns.declared(statement.columns(), home, context);
    SqlStatement.Query query = statement.query();
    if (query == null) {
      return empty(new TableDefinition(columns, List.of(), statement.comment(), options), context);
    }
    QueryPlan plan = context.plan(query);
    boolean declared = !columns.isEmpty();
    if (!declared) {
      columns = NewColumns.ofQuery(plan.columns(), statement.labels(), query.text());
    } else if (columns.size() != plan.columns().size()) {
      throw SqlState.SYNTAX_ERROR.error(
          "The table has "
              + columns.size()
              + " columns, but its query gives "
              + plan.columns().size());
    }
    TableDefinition definition =
        new TableDefinition(columns, List.of(), statement.comment(), options);
    List<DataType> stored = definition.types();
    List<Expression> values = new ArrayList<>();
    for (ResultColumn column : plan.columns()) {
      int position = values.size();
      Expression value = new ColumnRef(position, column.type(), column.label());
      if (declared) {
        value = Casts.assign(value, columns.get(position).type());
      }
      values.add(Casts.cast(value, stored.get(position)));
    }
    return statement.withData()
        ? new TableContents(
            definition, new ProjectNode(plan.root(), values), context.bind(plan), plan.tables())
        : empty(definition, context);
  }

  static TableContents empty(TableDefinition definition, CommandContext context) {
    return new TableContents(
        definition,
        new ValuesNode(definition.types(), List.of()),
        context.newExecution(),
        List.of());
  }

  TableContents with(TableDefinition constrained) {
    return new TableContents(constrained, rows, execution, sources);
  }

  /** Writes a new dataset, and returns its number of rows. */
  long writeTo(TableLocation location, CommandContext context) {
    return context.opener().create(location, definition, rows.open(execution), execution);
  }

  /** Writes a new table of the catalog, and returns its number of rows. */
  long createAs(StoredName table, CommandContext context) {
    CatalogChanges changes = context.catalogChanges();
    changes.checkNewName(table.schema(), table.name());
    // Most failing queries fail before their first rows, and then the catalog is not touched.
    try (Operator stream = rows.open(execution)) {
      Batch first = stream.next();
      Operator started =
          first == null
              ? Streams.of(List.of())
              : Streams.concat(List.of(Streams.of(List.of(first)), stream));
      return changes.createTable(
          table.schema(),
          table.name(),
          location -> context.opener().create(location, definition, started, execution));
    }
  }

  /** Makes these the latest version of a table, and returns the number of rows. */
  long replace(Table old, CommandContext context) {
    boolean readsItself =
        sources.stream()
            .map(source -> context.tables().relation(source.reference()).location().uri())
            .anyMatch(old.location().uri()::equals);
    try (execution;
        Operator stream = rows.open(execution)) {
      return old.definitions(execution).replace(definition, stream, readsItself);
    }
  }
}
