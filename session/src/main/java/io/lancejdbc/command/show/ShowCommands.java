package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Result;
import io.lancejdbc.command.Command.Rows;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.VersionNames;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the commands for {@code SHOW} and {@code DESCRIBE}, and names their columns. */
public final class ShowCommands {
  private ShowCommands() {}

  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.ShowProperty show) {
      String name = show.name();
      return name == null
          ? command(Columns.text("name", "value", "description"), ShowCommands::properties)
          : command(Columns.text(name), context -> property(name, context));
    }
    if (statement instanceof SqlStatement.ShowSchemas show) {
      return command(
          Columns.text("schema_name"), context -> ShowCatalog.schemas(show.parent(), context));
    }
    if (statement instanceof SqlStatement.ShowTables show) {
      return command(
          Columns.text("table_name"), context -> ShowCatalog.tables(show.schema(), context));
    }
    if (statement instanceof SqlStatement.ShowCreateTable show) {
      return command(Columns.text("create_table"), new ShowCreateTable(show.table())::run);
    }
    if (statement instanceof SqlStatement.DescribeTable describe) {
      return command(
          Columns.text("column_name", "column_type", "nullable", "key", "comment", "default"),
          context -> ShowCatalog.describeTable(describe.table(), context));
    }
    if (statement instanceof SqlStatement.DescribeQuery describe) {
      return command(
          Columns.text("column_name", "column_type", "nullable"),
          context -> ShowCatalog.describeQuery(describe.described(), context));
    }
    return statement instanceof Maintenance.Show show
        ? listing(show.listing(), show.table())
        : null;
  }

  private static Command listing(Maintenance.Listing listing, TableReference table) {
    return switch (listing) {
      case PROPERTIES ->
          command(Columns.text("key", "value"), context -> ShowCatalog.properties(table, context));
      case VERSIONS ->
          command(
              List.of(
                  number("version"),
                  instant("committed_at"),
                  number("row_count"),
                  number("fragments"),
                  number("data_bytes"),
                  new ResultColumn("tags", DataType.array(DataType.VARCHAR))),
              context -> ShowHistory.versions(context.history(table)));
      case TAGS ->
          command(
              List.of(text("name"), number("version"), text("branch"), instant("created_at")),
              context -> ShowHistory.names(context.history(table), VersionNames.Kind.TAG));
      case BRANCHES ->
          command(
              List.of(
                  text("name"),
                  number("version"),
                  text("parent_branch"),
                  number("parent_version"),
                  instant("created_at")),
              context -> ShowHistory.names(context.history(table), VersionNames.Kind.BRANCH));
      case INDEXES ->
          command(
              List.of(
                  text("index_name"),
                  text("method"),
                  text("column_name"),
                  text("metric"),
                  number("indexed_rows"),
                  number("unindexed_rows")),
              context -> ShowCatalog.indexes(table, context));
    };
  }

  private static Rows property(String name, CommandContext context) {
    return new Rows(List.of(BoxedValues.listOf(context.session().setting(name).value())));
  }

  private static Rows properties(CommandContext context) {
    return new Rows(
        context.session().settings().stream()
            .map(each -> BoxedValues.listOf(each.name(), each.value(), each.description()))
            .toList());
  }

  private static Command command(
      List<ResultColumn> columns, Function<CommandContext, Result> rows) {
    return new Command.Simple(Effect.UTILITY, columns, rows);
  }

  private static ResultColumn text(String label) {
    return new ResultColumn(label, DataType.VARCHAR);
  }

  private static ResultColumn number(String label) {
    return new ResultColumn(label, DataType.BIGINT);
  }

  private static ResultColumn instant(String label) {
    return new ResultColumn(label, DataType.TIMESTAMPTZ);
  }
}
