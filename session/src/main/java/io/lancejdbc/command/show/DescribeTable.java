package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code DESCRIBE table}: a row for each column. */
record DescribeTable(TableReference table) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("column_name", "column_type", "nullable", "key", "comment", "default");
  }

  @Override
  public Result run(CommandContext context) {
    Relation relation = context.tables().relation(table.asSource());
    List<String> key = relation.primaryKey();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (TableColumn column : relation.columns()) {
      rows.add(
          BoxedValues.listOf(
              column.name(),
              column.type().toString(),
              Columns.yesOrNo(column.nullable()),
              key.contains(column.name()) ? "PRI" : null,
              column.comment(),
              column.defaultValue()));
    }
    return new Rows(rows);
  }
}
