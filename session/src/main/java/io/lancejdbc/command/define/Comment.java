package io.lancejdbc.command.define;

import com.google.common.base.Strings;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.sdk.define.TableEdits;
import io.lancejdbc.storage.table.ColumnChanges;

/** {@code COMMENT ON}. As in PostgreSQL, an empty comment is none. */
record Comment(Definition.Comment statement) implements DefinitionCommand {
  @Override
  public Result run(CommandContext context) {
    Targets.guard(statement.table(), "COMMENT", context);
    String column = statement.column();
    String text = Strings.emptyToNull(statement.text());
    return Targets.change(
        statement.table(),
        context,
        table -> {
          if (column == null) {
            TableEdits.setComment(table, text, context.cancellation());
          } else {
            ColumnChanges.of(table, context.newExecution())
                .setMetadata(
                    TableColumn.find(table.columns(), column).name(), ColumnMetadata.COMMENT, text);
          }
          return DefinitionCommand.done();
        });
  }
}
