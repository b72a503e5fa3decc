package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.ObjectDefinition;
import io.lancejdbc.parser.SqlStatement;
import org.jspecify.annotations.Nullable;

/** Makes the commands for schemas, tables, views and indexes. */
public final class DefinitionCommands {
  private DefinitionCommands() {}

  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof Definition.CreateSchema create) {
      return new CreateSchema(create);
    }
    if (statement instanceof Definition.DropSchema drop) {
      return new DropSchema(drop);
    }
    if (statement instanceof Definition.CreateTable create) {
      return new CreateTable(create);
    }
    if (statement instanceof Definition.CreateExternalTable create) {
      return new CreateExternalTable(create);
    }
    if (statement instanceof Definition.CreateView create) {
      return new CreateView(create);
    }
    if (statement instanceof ObjectDefinition definition) {
      return new ObjectCommand(definition);
    }
    if (statement instanceof Definition.DropTable drop) {
      return new DropTable(drop);
    }
    if (statement instanceof Definition.Truncate truncate) {
      return new Truncate(truncate);
    }
    if (statement instanceof Definition.AlterTable alter) {
      return new AlterTable(alter);
    }
    if (statement instanceof Definition.Comment comment) {
      return new Comment(comment);
    }
    if (statement instanceof Definition.Reindex reindex) {
      return new Reindex(reindex);
    }
    if (statement instanceof Definition.RenameIndex rename) {
      return new RenameIndex(rename);
    }
    if (statement instanceof Definition.Extensions extensions) {
      return new Extensions(extensions);
    }
    if (statement instanceof Definition.CreateIndex create) {
      return new CreateIndex(create);
    }
    return statement instanceof Definition.DropIndex drop ? new DropIndex(drop) : null;
  }
}
