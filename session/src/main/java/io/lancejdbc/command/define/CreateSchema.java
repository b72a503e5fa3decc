package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.SchemaPath;
import java.util.List;
import java.util.regex.Pattern;

/** {@code CREATE SCHEMA}, in which each identifier is one level below the root. */
record CreateSchema(Definition.CreateSchema statement) implements Command {
  /** With these, Iceberg, Polaris, Unity and Hive let a schema say where its new tables go. */
  private static final Pattern PLACE_OPTION = Pattern.compile("(?i)location|storage_root");

  @Override
  public Effect effect() {
    Effect effect = Effect.definition("CREATE SCHEMA").withoutRetry();
    return statement.options().keySet().stream().anyMatch(PLACE_OPTION.asPredicate())
        ? effect.withPath()
        : effect;
  }

  @Override
  public Result run(CommandContext context) {
    try {
      return new Count(0, create(context));
    } catch (QueryException e) {
      if (e.state() == SqlState.SCHEMA_EXISTS && statement.ifNotExists()) {
        return Count.NONE;
      }
      throw e;
    }
  }

  private List<String> create(CommandContext context) {
    List<String> levels = statement.name();
    if (levels.get(0).equalsIgnoreCase(SchemaPath.ROOT_NAME)) {
      levels = levels.subList(1, levels.size());
    }
    if (levels.isEmpty()) {
      throw SqlState.SCHEMA_EXISTS.error("Schema main already exists: it is the catalog's root");
    }
    StoredName written = StoredName.of(new SchemaPath(levels));
    StoredName target =
        new StoredName(
            context.names().schema(StoredName.fromRoot(written.schema())), written.name());
    if (statement.ifNotExists()
        && target.childSchemas(context).stream().anyMatch(target.name()::equalsIgnoreCase)) {
      return List.of();
    }
    List<String> warnings = target.checkFree(context);
    context.catalogChanges().createSchema(target.schema(), target.name(), statement.options());
    return warnings;
  }
}
