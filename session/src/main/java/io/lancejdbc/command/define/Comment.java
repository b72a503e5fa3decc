package io.lancejdbc.command.define;

import com.google.common.base.Strings;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.Table;
import java.util.List;

/** {@code COMMENT ON}. As in PostgreSQL, an empty comment is none. */
record Comment(Definition.Comment statement) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("COMMENT", statement.table());
  }

  @Override
  public Result run(CommandContext context) {
    if (statement.column() != null
        && statement.table() instanceof TableReference.Named named
        && context.tables().relation(named) instanceof View view
        && view.kind() == View.Kind.STORED) {
      ObjectCommand.comment(named.parts(), statement.column(), statement.text(), context);
      return Count.NONE;
    }
    return Targets.redefine(statement.table(), context, this::setComment);
  }

  private List<String> setComment(Table table, ExecutionContext execution) {
    String column = statement.column();
    String text = Strings.emptyToNull(statement.text());
    Definitions definitions = table.definitions(execution);
    if (column == null) {
      definitions.setComment(text);
    } else {
      definitions
          .columns()
          .setMetadata(
              TableColumn.find(table.columns(), column).name(), ColumnMetadata.COMMENT, text);
    }
    return List.of();
  }
}
