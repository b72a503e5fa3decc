package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TABLE}. Its count is the number of rows that its query gave. */
record CreateTable(Definition.CreateTable statement) implements Command {
  @Override
  public Effect effect() {
    return statement.temporary() ? Effect.TEMPORARY : Effect.definition("CREATE TABLE");
  }

  @Override
  public void validate() {
    if (statement.query() != null
        && statement.constraints().stream()
            .anyMatch(ConstraintSyntax.ForeignKey.class::isInstance)) {
      throw SqlState.NOT_SUPPORTED
          .error("A table that is made from a query cannot declare a foreign key")
          .withRemedy("add it with ALTER TABLE");
    }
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
      if (statement.ifNotExists()
          && (existing != null || external != null || target.object(context) != null)) {
        return Count.NONE;
      }
      if (external != null) {
        throw SqlState.WRONG_OBJECT_TYPE.error(external.location() + " is external; drop it first");
      }
      if (existing != null) {
        return replace(existing, context);
      }
    }
    try {
      List<String> warnings = target.checkFree(context);
      return new Count(
          write(target.tableName(), null, contents -> contents.createAs(target, context), context),
          warnings);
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

  private Count replace(StoredName name, CommandContext context) {
    Table old = context.tables().resolve(name.reference());
    List<String> warnings = Targets.dropped(old.indexes());
    return new Count(
        write(name.tableName(), old, contents -> contents.replace(old, context), context),
        warnings);
  }

  /** Has the table written with its constraints, and returns its number of rows. */
  private long write(
      TableName name,
      @Nullable Table replaced,
      ToLongFunction<TableContents> writer,
      CommandContext context) {
    if (replaced != null) {
      References.checkNone(List.of(replaced), "replaced", "drop it with CASCADE first", context);
    }
    TableContents plain = TableContents.of(statement, name.schema(), context);
    long rows =
        new ConstraintChanges(context)
            .create(
                name,
                plain.definition(),
                statement.constraints(),
                replaced,
                definition -> writer.applyAsLong(plain.with(definition)));
    if (statement.columns().stream().anyMatch(column -> column.identity() != null)
        || (replaced != null
            && replaced.columns().stream().anyMatch(column -> column.identity() != null))) {
      new TableSequences(context, name).settle();
    }
    return rows;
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
    Table replaced = existing == null ? null : context.latest(existing.location());
    return new Count(
        write(
            new TableName(null, name),
            replaced,
            contents -> writeTemporary(contents, name, existing, context),
            context),
        List.of());
  }

  private static long writeTemporary(
      TableContents contents, String name, @Nullable LocalObject existing, CommandContext context) {
    LocalObjects locals = context.localObjects();
    TableLocation location =
        locals.newLocation(name, contents.execution().settings().tempDirectory());
    try {
      long rows = contents.writeTo(location, context);
      locals.put(new LocalObject(null, location, null), existing);
      return rows;
    } finally {
      locals.discard(location);
    }
  }
}
