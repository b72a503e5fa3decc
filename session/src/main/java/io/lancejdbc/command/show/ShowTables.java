package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.SchemaPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** {@code SHOW TABLES}: the tables of one schema, none of which is opened. */
record ShowTables(List<String> schema) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("table_name");
  }

  @Override
  public Result run(CommandContext context) {
    List<LocalObject> temporary = context.localObjects().in(null);
    Set<String> tables = new HashSet<>();
    if (schema.isEmpty() || LocalObject.isTemp(schema)) {
      temporary.forEach(object -> tables.add(object.name()));
    }
    if (schema.isEmpty() || tables.isEmpty()) {
      SchemaPath stored = context.names().schema(schema);
      tables.addAll(context.catalog().tables(stored));
      context.localObjects().in(stored).forEach(external -> tables.add(external.name()));
    }
    return Columns.lines(tables.stream().sorted(BoxedValues::compare).toList());
  }
}
