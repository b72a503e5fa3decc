package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code DESCRIBE query}: a row for each column of a query, which is planned and not run. */
record DescribeQuery(SqlStatement.Query query) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("column_name", "column_type", "nullable");
  }

  @Override
  public Result run(CommandContext context) {
    return new Rows(
        context.plan(query).columns().stream()
            .map(
                column ->
                    BoxedValues.listOf(
                        column.label(),
                        column.type().toString(),
                        Columns.yesOrNo(column.nullable())))
            .toList());
  }
}
