package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.Table;
import java.util.List;

/** {@code CREATE TABLE}. Its count is the number of rows that its query gave. */
record CreateTable(Definition.CreateTable statement) implements Command {
  @Override
  public Effect effect() {
    return statement.temporary() ? Effect.TEMPORARY : Effect.definition("CREATE TABLE");
  }

  @Override
  public void validate() {
    Clauses.refuse(
        statement.constraints().size() > Math.min(1, statement.primaryKey().size()),
        "The only constraint is PRIMARY KEY");
    if (statement.orReplace() && statement.ifNotExists()) {
      throw SqlState.SYNTAX_ERROR.error("Write OR REPLACE or IF NOT EXISTS, not both");
    }
  }

  @Override
  public Result run(CommandContext context) {
    return statement.temporary() ? temporary(context) : stored(context);
  }

  private Count stored(CommandContext context) {
    StoredName target = StoredName.ofTable(statement.name(), context);
    if (statement.orReplace() || statement.ifNotExists()) {
      StoredName existing = target.table(context);
      LocalObject external = context.localObjects().find(target.schema(), target.name());
      if (statement.ifNotExists() && (existing != null || external != null)) {
        return Count.NONE;
      }
      if (external != null) {
        throw SqlState.WRONG_OBJECT_TYPE.error(external.location() + " is external; drop it first");
      }
      if (existing != null) {
        return replace(context.tables().resolve(existing.reference()), context);
      }
    }
    try {
      List<String> warnings = target.checkFree(context);
      return new Count(TableContents.of(statement, context).createAs(target, context), warnings);
    } catch (QueryException e) {
      boolean lostRace =
          e.state() == SqlState.TABLE_EXISTS
              && (statement.orReplace() || statement.ifNotExists())
              && target.table(context) != null;
      if (lostRace) {
        throw SqlState.CONFLICT.error("Another writer created table " + target + "; try again", e);
      }
      throw e;
    }
  }

  private Count replace(Table old, CommandContext context) {
    List<String> warnings = Targets.dropped(old.indexes());
    return new Count(TableContents.of(statement, context).replace(old, context), warnings);
  }

  private Count temporary(CommandContext context) {

    LocalObjects locals = context.localObjects();
    String name = Targets.temporaryName(statement.name());
    LocalObject existing = locals.find(null, name);
    if (existing != null && statement.ifNotExists()) {
      return Count.NONE;
    }
    if (existing != null && (!statement.orReplace() || existing.isView())) {
      throw existing.alreadyExists();
    }
    TableContents contents = TableContents.of(statement, context);
    TableLocation location =
        locals.newLocation(name, contents.execution().settings().tempDirectory());
    try {
      long rows = contents.writeTo(location, context);
      locals.put(new LocalObject(null, location, null), existing);
      return new Count(rows, List.of());
    } finally {
      locals.discard(location);
    }
  }
}
