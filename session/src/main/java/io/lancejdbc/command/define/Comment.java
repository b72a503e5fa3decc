package io.lancejdbc.command.define;

import com.google.common.base.Strings;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.sdk.define.TableEdits;
import io.lancejdbc.storage.table.ColumnChanges;

/** {@code COMMENT ON}. As in PostgreSQL, an empty comment is none. */
public record Comment(Definition.Comment statement) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("COMMENT", statement.table());
  }

  @Override
  public Result run(CommandContext context) {

    String column = statement.column();
    String text = Strings.emptyToNull(statement.text());
    return Targets.change(
        statement.table(),
        context,
        table -> {
          if (column == null) {
            TableEdits.setComment(table, text, context.tables().cancellation());
          } else {
            ColumnChanges.of(table, context.newExecution())
                .setMetadata(
                    TableColumn.find(table.columns(), column).name(), ColumnMetadata.COMMENT, text);
          }
          return Count.NONE;
        });
  }
}
