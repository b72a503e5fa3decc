package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.search.Indexes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code DROP INDEX}. */
record DropIndex(Definition.DropIndex index) implements Command {
  @Override
  public Effect effect() {
    return index.table() == null
        ? Effect.definition("DROP INDEX")
        : Effect.definition("DROP INDEX", index.table());
  }

  @Override
  public Result run(CommandContext context) {
    String name = index.name().get(index.name().size() - 1);
    TableReference table = index.table() != null ? index.table() : owner(name, context);

    if (table == null) {
      return Count.NONE;
    }
    if (context.tables().relation(table) instanceof View view) {
      String missing = "Table " + view.location() + " has no index " + SqlText.name(name);
      if (!index.ifExists()) {
        throw SqlState.NO_SUCH_OBJECT.error(missing).about(name);
      }
      return new Count(0, List.of(missing));
    }
    return new Count(0, indexes(table, context).drop(name, index.ifExists()));
  }

  private static Indexes indexes(TableReference table, CommandContext context) {
    return new Indexes(context.tables().resolve(table), context.newExecution());
  }

  /** Finds the one table of the schema that has the index; null if IF EXISTS allows none. */
  private @Nullable TableReference owner(String name, CommandContext context) {
    context.names().checkUnambiguous(new TableReference.Named(index.name()));
    SchemaPath schema;
    try {
      schema = context.names().schema(index.name().subList(0, index.name().size() - 1));
    } catch (QueryException e) {
      if (index.ifExists() && e.state() == SqlState.NO_SUCH_SCHEMA) {
        return null;
      }
      throw e;
    }
    List<TableReference> owners = new ArrayList<>();
    for (String stored : context.catalog().tables(schema)) {
      TableReference table = new StoredName(schema, stored).reference();
      if (!Names.matching(name, indexes(table, context).list(), IndexState::name).isEmpty()) {
        owners.add(table);
      }
    }
    String object = "an index " + SqlText.name(name) + " in schema " + schema;
    if (owners.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME
          .error("Several tables have " + object)
          .about(name)
          .withRemedy("add ON and the table");
    }
    if (owners.isEmpty() && !index.ifExists()) {
      throw SqlState.NO_SUCH_OBJECT.error("No stored table has " + object).about(name);
    }
    return owners.isEmpty() ? null : owners.get(0);
  }
}
