package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    // All are found and checked before the first is dropped.
    Map<List<String>, NamedIndex> found = new LinkedHashMap<>();
    for (List<String> name : index.names()) {
      NamedIndex named = NamedIndex.find(name, index.table(), index.ifExists(), context);
      if (named != null) {
        checkNoConstraint(named);
        found.put(List.of(named.table().location().uri(), named.name()), named);
      }
    }
    for (NamedIndex named : found.values()) {
      Table table = found.size() == 1 ? named.table() : context.latest(named.table().location());
      Constraint declared = named.constraint();
      if (declared == null) {
        new Indexes(table, context.newExecution()).drop(named.name());
      } else {
        new ConstraintChanges(context).drop(table, declared, index.cascade());
      }
    }
    return Count.NONE;
  }

  private static void checkNoConstraint(NamedIndex index) {
    if (index.constraint() != null && !(index.constraint() instanceof Constraint.Index)) {
      throw SqlState.STILL_REFERENCED
          .error(
              SqlText.name(index.name()) + " is a constraint of table " + index.table().location())
          .about(index.name())
          .withRemedy("write ALTER TABLE with DROP CONSTRAINT");
    }
  }
}
