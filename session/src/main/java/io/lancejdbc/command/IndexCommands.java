package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.command.define.Targets;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.search.Indexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code CREATE INDEX}, {@code DROP INDEX} and {@code SHOW INDEXES}. */
final class IndexCommands {
  private IndexCommands() {}

  /** Returns null for any other statement. */
  static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof Definition.CreateIndex create) {
      return new Create(create);
    }
    if (statement instanceof Definition.DropIndex drop) {
      return new Drop(drop);
    }
    return statement instanceof Maintenance.Show show
            && show.listing() == Maintenance.Listing.INDEXES
        ? new Show(show.table())
        : null;
  }

  private static Indexes indexes(CommandContext context, TableSnapshot table) {
    return new Indexes(table, context.newExecution());
  }

  private record Create(Definition.CreateIndex index) implements Command {
    @Override
    public List<ResultColumn> columns() {
      return List.of();
    }

    @Override
    public Result run(CommandContext context) {
      if (index.columns().size() > 1) {
        throw SqlState.NOT_SUPPORTED.error(
            "A Lance index has one column; create an index for each");
      }
      Targets.guard(index.table(), "CREATE INDEX", context);
      return new Count(0, context.retrying(() -> create(context)));
    }

    private List<String> create(CommandContext context) {
      TableSnapshot table = context.tables().resolve(index.table());

      return indexes(context, table)
          .create(
              index.name(),
              index.ifNotExists(),
              index.method(),
              index.columns().get(0),
              index.options());
    }
  }

  private record Drop(Definition.DropIndex index) implements Command {
    @Override
    public List<ResultColumn> columns() {
      return List.of();
    }

    @Override
    public Result run(CommandContext context) {
      String name = index.name().get(index.name().size() - 1);
      TableReference table = index.table() != null ? index.table() : owner(name, context);
      if (table == null) {
        return Count.NONE;
      }
      Targets.guard(table, "DROP INDEX", context);
      return new Count(
          0,
          context.retrying(
              () ->
                  indexes(context, context.tables().resolve(table)).drop(name, index.ifExists())));
    }

    /** Finds the one table of the schema that has the index; null if IF EXISTS allows none. */
    private @Nullable TableReference owner(String name, CommandContext context) {
      context.beforeDefinition("DROP INDEX");
      context.checkUnambiguous(new TableReference.Named(index.name()));
      SchemaPath schema;
      try {
        schema = context.schema(index.name().subList(0, index.name().size() - 1));
      } catch (QueryException e) {
        if (index.ifExists() && e.state() == SqlState.NO_SUCH_SCHEMA) {
          return null;
        }
        throw e;
      }
      List<TableReference> owners = new ArrayList<>();
      for (TableReference table : Targets.tablesOf(schema, context)) {
        List<IndexState> all = indexes(context, context.tables().resolve(table)).list();
        if (!Names.matching(name, all, IndexState::name).isEmpty()) {
          owners.add(table);
        }
      }
      String object = "an index " + SqlText.name(name) + " in schema " + schema;
      if (owners.size() > 1) {
        throw SqlState.AMBIGUOUS_NAME.error(
            "Several tables have " + object + "; add ON and the table");
      }
      if (owners.isEmpty() && !index.ifExists()) {
        throw SqlState.NO_SUCH_OBJECT.error("No stored table has " + object);
      }
      return owners.isEmpty() ? null : owners.get(0);
    }
  }

  private record Show(TableReference table) implements Command {
    @Override
    public List<ResultColumn> columns() {
      List<ResultColumn> columns =
          new ArrayList<>(Columns.text("index_name", "method", "column_name", "metric"));
      columns.add(new ResultColumn("indexed_rows", DataType.BIGINT));
      columns.add(new ResultColumn("unindexed_rows", DataType.BIGINT));
      return columns;
    }

    @Override
    public Result run(CommandContext context) {
      TableSnapshot snapshot = context.tables().resolve(table);
      Indexes indexes = indexes(context, snapshot);
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (IndexState index : indexes.list()) {
        Metric metric = indexes.metric(index);
        long unindexed = indexes.unindexedRows(index);
        rows.add(
            BoxedValues.listOf(
                index.name(),
                index.method(),
                String.join(".", index.path()),
                metric == null ? null : metric.name().toLowerCase(Locale.ROOT),
                snapshot.rowCount() - unindexed,
                unindexed));
      }
      return new Rows(rows);
    }
  }
}
