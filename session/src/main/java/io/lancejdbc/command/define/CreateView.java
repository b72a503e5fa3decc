package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TEMP VIEW}. */
record CreateView(Definition.CreateView statement) implements Command {
  @Override
  public Effect effect() {
    return Effect.TEMPORARY;
  }

  @Override
  public Result run(CommandContext context) {
    String name = Targets.temporaryName(statement.name());
    LocalObject existing = context.localObjects().find(null, name);
    if (existing != null && statement.ifNotExists()) {
      return Count.NONE;
    }
    if (existing != null && !(statement.orReplace() && existing.isView())) {
      throw existing.alreadyExists();
    }
    QueryPlan plan = context.plan(statement.body());
    Map<TableReference, TableReference> tables = new HashMap<>();
    for (QueryPlan.TableUse use : plan.tables()) {
      TableReference written =
          use.reference() instanceof TableReference.Versioned asOf ? asOf.table() : use.reference();
      LocalObject local = context.localObjects().find(written, context.names());
      if (local != null && local.equals(existing)) {
        throw SqlState.INVALID_RECURSION.error("View " + local.location() + " would read itself");
      }
      if (written instanceof TableReference.Named named) {
        tables.put(written, qualified(named.parts(), local, context));
      }
    }
    TableLocation location = new TableLocation(LocalObject.TEMP, name, "", Map.of());
    List<String> labels = plan.columns().stream().map(ResultColumn::label).toList();
    View view =
        new View(location, columns(plan), statement.body(), labels, tables, statement.text());
    context.localObjects().put(new LocalObject(null, location, view), existing);
    return Count.NONE;
  }

  /** Qualifies a name, so that neither USE nor a later temporary object changes its meaning. */
  private static TableReference qualified(
      List<String> parts, @Nullable LocalObject local, CommandContext context) {
    if (local != null && local.isTemporary()) {
      return new TableReference.Named(List.of(LocalObject.TEMP, local.name()));
    }
    return parts.size() > 1
        ? new TableReference.Named(parts)
        : new StoredName(context.names().schema(List.of()), parts.get(0)).reference();
  }

  private List<TableColumn> columns(QueryPlan plan) {
    List<String> names = NewColumns.names(plan.columns(), statement.labels());
    List<TableColumn> columns = new ArrayList<>();
    for (ResultColumn column : plan.columns()) {
      String name = names.get(columns.size());
      if (names.indexOf(name) < columns.size()) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "The view has two columns named " + SqlText.name(name));
      }
      columns.add(new TableColumn(name, column.type(), column.nullable(), null));
    }
    return columns;
  }
}
