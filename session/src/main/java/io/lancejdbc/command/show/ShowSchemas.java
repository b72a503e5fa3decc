package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.catalog.Catalog;
import java.util.List;

/** {@code SHOW SCHEMAS}: the JDBC names of all schemas, or of a parent's children. */
record ShowSchemas(List<String> parent) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("schema_name");
  }

  @Override
  public Result run(CommandContext context) {
    Catalog catalog = context.catalog();
    List<SchemaPath> schemas =
        parent.isEmpty()
            ? catalog.allSchemas()
            : catalog.childSchemas(context.names().schema(parent));
    return Columns.lines(
        schemas.stream().map(SchemaPath::jdbcName).sorted(BoxedValues::compare).toList());
  }
}
