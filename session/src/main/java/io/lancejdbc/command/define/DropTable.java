package io.lancejdbc.command.define;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.catalog.CatalogChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** {@code DROP TABLE}. */
record DropTable(Definition.DropTable statement) implements Command {
  @Override
  public Effect effect() {
    return Effect.drop(
        statement.names().stream().<TableReference>map(TableReference.Named::new).toList());
  }

  @Override
  public Result run(CommandContext context) {
    Supplier<CatalogChanges> changes = Suppliers.memoize(context::catalogChanges);
    List<Runnable> drops = new ArrayList<>();
    List<Table> linked = new ArrayList<>();
    Drops objects = new Drops(context, statement.cascade());
    for (List<String> name : statement.names()) {
      allowingMissing(
          statement.ifExists(),
          () -> {
            Runnable drop = find(name, changes, objects, context);
            Table table = References.linked(new TableReference.Named(name), context);
            if (table == null) {
              drops.add(drop);
            } else {
              linked.add(table);
              drops.add(() -> new ConstraintChanges(context).dropTable(table, drop));
            }
          });
    }
    if (!statement.cascade()) {
      References.checkNone(linked, "dropped", "add CASCADE to drop that key too", context);
    }
    objects.check();
    objects.dropDependents();
    // A table may be in the list twice.
    boolean mayBeGone = statement.ifExists() || drops.size() > 1;
    runClonesFirst(Lists.transform(drops, drop -> () -> allowingMissing(mayBeGone, drop)));
    objects.dropObjects();
    return Count.NONE;
  }

  private static void allowingMissing(boolean allowed, Runnable step) {
    try {
      step.run();
    } catch (QueryException e) {
      if (!allowed || !Targets.isMissing(e)) {
        throw e;
      }
    }
  }

  /** Runs drops in order, but puts off that of a table whose shallow clone may go later. */
  static void runClonesFirst(List<Runnable> drops) {
    List<Runnable> later = new ArrayList<>();
    for (Runnable drop : drops) {
      try {
        drop.run();
      } catch (QueryException e) {
        later.add(drop);
        if (e.state() != SqlState.DEPENDENT_OBJECTS || later.size() == drops.size()) {
          throw e;
        }
      }
    }
    if (!later.isEmpty()) {
      runClonesFirst(later);
    }
  }

  static void dropIfExists(SchemaPath schema, String name, CatalogChanges changes) {
    allowingMissing(true, () -> changes.dropTable(schema, name));
  }

  /** Checks a name, and returns what drops its object. */
  private Runnable find(
      List<String> name, Supplier<CatalogChanges> changes, Drops objects, CommandContext context) {
    LocalObject local =
        context.localObjects().find(new TableReference.Named(name), context.names());
    if (local != null) {
      if (local.isView()) {
        throw SqlState.WRONG_OBJECT_TYPE.error(local.location() + " is a view; write DROP VIEW");
      }
      objects.addTable(new TableName(local.schema(), local.name()));
      return () -> context.localObjects().remove(local);
    }
    StoredName table = Targets.stored(name, context);
    objects.addTable(table.tableName());
    return () -> changes.get().dropTable(table.schema(), table.name());
  }
}
