package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.CatalogChanges;
import io.lancejdbc.storage.objects.StoredObject;
import java.util.ArrayList;
import java.util.List;

/** {@code DROP SCHEMA}. No backend cascades, so the contents go one by one, the deepest first. */
record DropSchema(Definition.DropSchema statement) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("DROP SCHEMA").withoutRetry();
  }

  @Override
  public Result run(CommandContext context) {

    try {
      drop(context);
    } catch (QueryException e) {
      if (e.state() != SqlState.NO_SUCH_SCHEMA || !statement.ifExists()) {
        throw e;
      }
    }
    return Count.NONE;
  }

  private void drop(CommandContext context) {
    List<String> anyTable = new SchemaPath(statement.name()).child("").levels();
    context.names().checkUnambiguous(new TableReference.Named(anyTable));
    SchemaPath schema = context.names().schema(statement.name());
    if (schema.isRoot()) {
      throw SqlState.NOT_SUPPORTED.error(
          "Schema main is the catalog's root, and cannot be dropped");
    }
    // Every name is checked before the first object goes.
    Steps steps =
        new Steps(
            context.catalogChanges(),
            new Drops(context, true),
            new ArrayList<>(),
            new ArrayList<>());
    collect(schema, context, steps);
    steps.objects().check();
    steps.objects().dropDependents();
    DropTable.runClonesFirst(steps.tables());
    steps.schemas().forEach(Runnable::run);
  }

  private record Steps(
      CatalogChanges changes, Drops objects, List<Runnable> tables, List<Runnable> schemas) {}

  private void collect(SchemaPath schema, CommandContext context, Steps steps) {
    Catalog catalog = context.catalog();
    CatalogChanges changes = steps.changes();
    StoredName own = StoredName.of(schema);
    changes.checkRemovable(own.schema(), own.name());
    changes.checkOnlyLance(schema);
    for (SchemaPath child : catalog.childSchemas(schema)) {
      checkCascade(schema, "schema " + child);
      collect(child, context, steps);
    }
    for (String table : catalog.tables(schema)) {
      checkCascade(schema, "table " + SqlText.name(table));
      changes.checkRemovable(schema, table);
      steps.objects().addTable(new TableName(schema, table));
      steps.tables().add(() -> DropTable.dropIfExists(schema, table, changes));
    }
    for (StoredObject object : steps.objects().addSchema(schema)) {
      checkCascade(schema, object.kind() + " " + SqlText.name(object.name()));
    }
    for (LocalObject external : context.localObjects().in(schema)) {
      checkCascade(schema, "table " + SqlText.name(external.name()));
      steps.tables().add(() -> context.localObjects().remove(external));
    }
    steps.schemas().add(() -> changes.dropSchema(own.schema(), own.name()));
  }

  private void checkCascade(SchemaPath schema, String content) {
    if (!statement.cascade()) {
      throw SqlState.SCHEMA_NOT_EMPTY
          .error("Schema " + schema + " holds " + content)
          .about(schema.jdbcName())
          .withRemedy("drop that first, or add CASCADE");
    }
  }
}
