package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.validate.SequenceNames;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.plan.validate.ViewValidator;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.StoredViews;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.objects.StoredView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code CREATE VIEW}. */
record CreateView(Definition.CreateView statement) implements Command {
  @Override
  public Effect effect() {
    return statement.temporary() ? Effect.TEMPORARY : Effect.definition("CREATE VIEW");
  }

  @Override
  public Result run(CommandContext context) {
    return statement.temporary() ? temporary(context) : stored(context);
  }

  private Count temporary(CommandContext context) {
    String name = Targets.temporaryName(statement.name());
    LocalObject existing = context.localObjects().find(null, name);
    if (existing != null && statement.ifNotExists()) {
      return Count.NONE;
    }
    if (existing != null && !(statement.orReplace() && existing.isView())) {
      throw existing.alreadyExists();
    }
    QueryPlan plan = context.plan(statement.body());
    for (QueryPlan.TableUse use : plan.tables()) {
      if (existing != null
          && existing.equals(context.localObjects().findTemporary(use.reference()))) {
        throw SqlState.INVALID_RECURSION.error(
            "View " + existing.location() + " would read itself");
      }
    }
    Map<TableReference, View.Binding> tables = new HashMap<>();
    relations(context)
        .forEach(
            (written, relation) ->
                tables.put(
                    written, new View.Binding(qualified(written, context), known(relation))));
    TableLocation location = new TableLocation(LocalObject.TEMP, name, "", Map.of());
    View view =
        new View(
            View.Kind.TEMPORARY,
            location,
            columns(plan),
            statement.body(),
            labels(plan),
            tables,
            statement.text(),
            null);
    context.localObjects().put(new LocalObject(null, location, view), existing);
    return Count.NONE;
  }

  /** Qualifies a name, so that neither USE nor a later temporary object changes its meaning. */
  private static TableReference qualified(TableReference.Named name, CommandContext context) {
    if (isTemporary(name, context)) {
      return new TableReference.Named(List.of(LocalObject.TEMP, name.name()));
    }
    return name.qualifier().isEmpty()
        ? new StoredName(context.names().currentSchema(), name.name()).reference()
        : name;
  }

  private static boolean isTemporary(TableReference.Named name, CommandContext context) {
    return context.localObjects().findTemporary(name) != null
        || context.localObjects().findSequence(name.parts()) != null;
  }

  private Count stored(CommandContext context) {
    StoredName target = StoredName.ofTable(statement.name(), context);
    ObjectNames names = new ObjectNames(context);
    boolean exists = names.exists(target);
    if (exists && statement.ifNotExists()) {
      return Count.NONE;
    }
    StoredObject old = exists && statement.orReplace() ? target.object(context) : null;
    if (exists && statement.orReplace() && !(old instanceof StoredView)) {
      throw SqlState.WRONG_OBJECT_TYPE.error(target + " is not a view").about(target.name());
    }
    try {
      List<String> warnings =
          old != null ? List.of() : names.checkFree(new TableName(target.schema(), target.name()));
      store(target, (StoredView) old, context);
      return new Count(0, warnings);
    } catch (QueryException e) {
      if (e.state() == SqlState.TABLE_EXISTS
          && (statement.orReplace() || statement.ifNotExists())) {
        throw SqlState.CONFLICT.error("Another writer created " + target + "; try again", e);
      }
      throw e;
    }
  }

  private void store(StoredName target, @Nullable StoredView old, CommandContext context) {
    QueryPlan plan = context.plan(statement.body());
    ViewDependencies dependencies = new ViewDependencies(context);
    Map<List<String>, StoredView.Source> sources = new LinkedHashMap<>();
    Set<SchemaPath> schemas = new LinkedHashSet<>();
    sources(context)
        .forEach(
            (written, relation) -> {
              TableLocation location = relation.location();
              if (isTemporary(written, context)
                  || context.localObjects().find(written, context.names()) != null) {
                throw SqlState.INVALID_DEFINITION
                    .error(
                        "A stored view cannot name "
                            + location
                            + ", which only this connection knows")
                    .about(location.name())
                    .withRemedy("write CREATE TEMP VIEW");
              }
              SchemaPath schema = Objects.requireNonNull(SchemaPath.parse(location.schema()));
              schemas.add(schema);
              sources.put(
                  written.parts(),
                  new StoredView.Source(
                      written.parts(),
                      dependencies.namespace(schema, target.schema()),
                      location.name(),
                      known(relation)));
            });
    StoredView view =
        new StoredView(
            old == null ? StoredObject.newId() : old.id(),
            old == null ? target.name() : old.name(),
            statement.text(),
            columns(plan).stream().map(column -> keepingComment(column, old)).toList(),
            labels(plan),
            List.copyOf(sources.values()),
            old == null ? null : old.comment());
    if (old != null) {
      dependencies.checkReplacement(target.schema(), view);
    }
    schemas.forEach(schema -> dependencies.link(schema, target.schema()));
    context.names().objectsIn(target.schema()).update(objects -> objects.with(view));
  }

  /** Returns what the query's own names of tables and views mean. */
  private Map<TableReference.Named, Relation> relations(CommandContext context) {
    Map<TableReference.Named, Relation> relations = new LinkedHashMap<>();
    for (TableReference written :
        ViewValidator.namesIn(
            statement.body(), context.tables()::relation, context.names().cancellation())) {
      if (written instanceof TableReference.Named named) {
        Relation relation = context.tables().relation(named);
        // What information_schema shows lies nowhere, and its names mean the same everywhere.
        if (relation instanceof View || !relation.location().uri().isEmpty()) {
          relations.put(named, relation);
        }
      }
    }
    return relations;
  }

  /** Adds the sequences to those. */
  private Map<TableReference.Named, Relation> sources(CommandContext context) {
    Map<TableReference.Named, Relation> sources = relations(context);
    for (List<String> name : SequenceNames.in(statement.text())) {
      FoundObject sequence = context.localObjects().require(name, "sequence", context.names());
      sources.putIfAbsent(
          new TableReference.Named(name),
          StoredViews.of(sequence.location(), (StoredSequence) sequence.object()));
    }
    return sources;
  }

  private static Map<String, String> known(Relation relation) {
    Map<String, String> names = new LinkedHashMap<>();
    relation.columns().forEach(column -> names.put(column.name(), column.name()));
    return names;
  }

  private static TableColumn keepingComment(TableColumn column, @Nullable StoredView old) {
    String comment =
        java.util.stream.Stream.ofNullable(old)
            .flatMap(view -> view.columns().stream())
            .filter(each -> each.name().equals(column.name()))
            .findFirst()
            .map(TableColumn::comment)
            .orElse(null);
    return new TableColumn(column.name(), column.type(), true, comment);
  }

  private static List<String> labels(QueryPlan plan) {
    return plan.columns().stream().map(ResultColumn::label).toList();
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
