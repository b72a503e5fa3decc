package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    return drop(context.tables().resolve(table), name, context);
  }

  private Count drop(Table table, String written, CommandContext context) {
    String name = Objects.requireNonNullElse(find(written, table), written);
    Constraint declared =
        Constraints.listOf(table).stream()
            .filter(
                each ->
                    each.name().equals(name)
                        && (each.isUnique() || each instanceof Constraint.Index))
            .findFirst()
            .orElse(null);
    if (declared == null) {
      return new Count(0, new Indexes(table, context.newExecution()).drop(name, index.ifExists()));
    }
    if (!(declared instanceof Constraint.Index)) {
      throw SqlState.STILL_REFERENCED
          .error(SqlText.name(name) + " is a constraint of table " + table.location())
          .about(name)
          .withRemedy("write ALTER TABLE with DROP CONSTRAINT");
    }
    new ConstraintChanges(context).drop(table, declared, index.cascade());
    return Count.NONE;
  }

  /**
   * An index with Lance's default name also answers to PostgreSQL's, which begins with the table's.
   */
  private static @Nullable String find(String written, Table table) {
    List<String> names = Indexes.namesIn(table);
    String exact = Names.only("index", written, names, each -> each);
    return exact != null
        ? exact
        : Names.only(
            "index",
            written,
            names.stream().filter(name -> name.matches(".*_idx\\d*")).toList(),
            name -> table.location().name() + "_" + name);
  }

  /** Finds the one table of the schema that has the index; null if IF EXISTS allows none. */
  private @Nullable TableReference owner(String name, CommandContext context) {
    context.names().checkUnambiguous(new TableReference.Named(index.name()));
    TableReference temporary = temporaryOwner(name, context);
    if (temporary != null) {
      return temporary;
    }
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
      if (find(name, context.tables().resolve(table)) != null) {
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

  private @Nullable TableReference temporaryOwner(String name, CommandContext context) {
    List<String> qualifier = index.name().subList(0, index.name().size() - 1);
    if (qualifier.isEmpty() || LocalObject.isTemp(qualifier)) {
      for (LocalObject local : context.localObjects().in(null)) {
        TableReference table = new TableReference.Direct(local.location());
        if (!local.isView() && find(name, context.tables().resolve(table)) != null) {
          return table;
        }
      }
    }
    return null;
  }
}
