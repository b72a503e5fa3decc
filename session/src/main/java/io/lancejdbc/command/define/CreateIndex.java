package io.lancejdbc.command.define;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.index.IndexKind;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code CREATE INDEX}. An index over one column is Lance's, and any other is kept with the
 * constraints.
 */
record CreateIndex(Definition.CreateIndex index) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("CREATE INDEX", index.table());
  }

  @Override
  public void validate() {
    if (needsLance() && !isOfOneColumn()) {
      throw SqlState.NOT_SUPPORTED
          .error(
              "An index with a method or options of Lance's is over one column in all rows, and is"
                  + " not unique")
          .withRemedy(remedy());
    }
  }

  private String remedy() {
    if (!IndexKind.parse(index.method()).isVector()) {
      return "leave out USING and WITH, or create an index for each column";
    }
    return index.where() != null
        ? "leave out WHERE: an index of all rows serves a search with any condition"
        : "index the vector column itself, or store the expression in a column";
  }

  private boolean needsLance() {
    boolean gin = "gin".equalsIgnoreCase(index.method()) && !index.unique();
    return !index.options().isEmpty()
        || (!gin && IndexKind.parse(index.method()) != IndexKind.BTREE);
  }

  private boolean isOfOneColumn() {
    return index.columns().size() == 1
        && !path().isEmpty()
        && !index.unique()
        && index.where() == null;
  }

  private List<String> path() {
    return index.columns().get(0).path();
  }

  @Override
  public Result run(CommandContext context) {
    if (context.tables().relation(index.table()) instanceof View view) {
      throw SqlState.NOT_SUPPORTED.error(
          view.location() + " is not a Lance table, and so cannot have an index");
    }
    Table table = context.tables().resolve(index.table());
    String name = name(table, context);
    Indexes indexes = new Indexes(table, context.newExecution());
    Map<String, String> options = OperatorClasses.options(index);
    String existing = name == null ? sameIndex(table) : taken(name, table);
    if (existing != null) {
      return new Count(0, indexes.exists(existing, index.ifNotExists()));
    }
    if (isOfOneColumn() && (needsLance() || !isOfJson(table))) {
      return new Count(
          0, indexes.create(name, index.ifNotExists(), index.method(), path(), options));
    }
    List<String> parts = Lists.transform(index.columns(), Definition.IndexColumn::text);
    new ConstraintChanges(context)
        .add(table, new ConstraintSyntax.Index(name, parts, index.unique(), index.where()), false);
    return Count.NONE;
  }

  /** Lance has no index of whole documents. */
  private boolean isOfJson(Table table) {
    return path().size() == 1
        && Names.matching(path().get(0), table.columns(), TableColumn::name).stream()
            .anyMatch(column -> column.type().kind() == TypeKind.JSON);
  }

  private @Nullable String name(Table table, CommandContext context) {
    List<String> parts = index.name();
    if (parts.size() > 1) {
      List<String> qualifier = parts.subList(0, parts.size() - 1);
      boolean same =
          context.localObjects().isTemporary(table.location())
              ? LocalObject.isTemp(qualifier)
              : context.names().schema(qualifier).jdbcName().equals(table.location().schema());
      if (!same) {
        throw SqlState.INVALID_OBJECT_DEFINITION.error(
            "An index must be in the schema of its table, " + table.location());
      }
    }
    return Iterables.getLast(parts, null);
  }

  private static @Nullable String taken(String name, Table table) {
    return Iterables.getFirst(Names.matching(name, Indexes.namesIn(table), each -> each), null);
  }

  /** Without a name, IF NOT EXISTS looks for an index of the same definition. */
  private @Nullable String sameIndex(Table table) {
    if (!index.ifNotExists() || needsLance()) {
      return null;
    }
    List<Constraint.Part> parts =
        index.columns().stream()
            .map(
                part ->
                    part.path().size() == 1
                        ? new Constraint.Part(
                            TableColumn.find(table.columns(), part.path().get(0)).name(), true)
                        : new Constraint.Part(part.text(), false))
            .toList();
    for (Constraint.Index other : Indexes.declaredIn(table)) {
      if (other.parts().equals(parts)
          && other.isUnique() == index.unique()
          && Objects.equals(other.where(), index.where())) {
        return other.name();
      }
    }
    return null;
  }
}
