package io.lancejdbc.command.define;

import com.google.common.base.Strings;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.ObjectDefinition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.objects.StoredView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A statement about a view or a sequence. */
record ObjectCommand(ObjectDefinition statement) implements Command {
  /** The objects have retries of their own. */
  @Override
  public Effect effect() {
    String name = "COMMENT";
    if (statement instanceof ObjectDefinition.CreateSequence) {
      name = "CREATE SEQUENCE";
    } else if (statement instanceof ObjectDefinition.AlterSequence) {
      name = "ALTER SEQUENCE";
    } else if (statement instanceof ObjectDefinition.Rename rename) {
      name = "ALTER " + rename.kind();
    } else if (statement instanceof ObjectDefinition.Drop drop) {
      name = "DROP " + drop.kind();
    }
    return Effect.definition(name).withoutRetry();
  }

  @Override
  public boolean isTemporary(CommandContext context) {
    if (statement instanceof ObjectDefinition.CreateSequence create) {
      return create.temporary();
    }
    return statement.names().stream()
        .allMatch(
            name ->
                context.localObjects().findTemporary(new TableReference.Named(name)) != null
                    || context.localObjects().findSequence(name) != null
                    || context.localObjects().findObject(name, context.names()) == null);
  }

  @Override
  public Result run(CommandContext context) {
    ObjectNames names = new ObjectNames(context);
    if (statement instanceof ObjectDefinition.CreateSequence create) {
      return new Count(0, new SequenceChanges(context).create(create));
    } else if (statement instanceof ObjectDefinition.AlterSequence alter) {
      FoundObject found =
          names.find(alter.name(), ObjectDefinition.Kind.SEQUENCE, alter.ifExists());
      if (found != null) {
        new SequenceChanges(context).alter(found, alter.clauses());
      }
    } else if (statement instanceof ObjectDefinition.Rename rename) {
      rename(rename, names, context);
    } else if (statement instanceof ObjectDefinition.Drop drop) {
      drop(drop, names, context);
    } else if (statement instanceof ObjectDefinition.CommentOnView comment) {
      comment(comment.name(), null, comment.text(), context);
    }
    return Count.NONE;
  }

  /** Sets the comment of a view's column, or for null of the view. */
  static void comment(
      List<String> name, @Nullable String column, @Nullable String text, CommandContext context) {
    ObjectNames names = new ObjectNames(context);
    if (names.temporaryView(name) != null) {
      throw SqlState.NOT_SUPPORTED.error("A temporary view cannot have a comment");
    }
    FoundObject found = Objects.requireNonNull(names.find(name, ObjectDefinition.Kind.VIEW, false));
    UnaryOperator<StoredView> change =
        view ->
            view.commented(
                column == null ? null : TableColumn.find(view.columns(), column).name(),
                Strings.emptyToNull(text));
    found.store().update(objects -> objects.change(found.object().id(), StoredView.class, change));
  }

  private static void rename(
      ObjectDefinition.Rename rename, ObjectNames names, CommandContext context) {
    String name = rename.newName();
    LocalObject local =
        rename.kind() == ObjectDefinition.Kind.VIEW ? names.temporaryView(rename.name()) : null;
    if (local != null) {
      context.localObjects().put(local.renamed(null, name), local);
      return;
    }
    FoundObject found = names.find(rename.name(), rename.kind(), rename.ifExists());
    if (found != null) {
      rename(found, name, context);
    }
  }

  static void rename(FoundObject found, String name, CommandContext context) {
    TableName renamed = new TableName(found.schema(), name);
    new ObjectNames(context).checkFree(renamed);
    String id = found.object().id();
    SequenceDefaults defaults = new SequenceDefaults(context);
    List<SequenceDefaults.Use> uses = defaults.usesOf(List.of(found.object()));
    found
        .store()
        .update(
            objects ->
                found.object() instanceof StoredView
                    ? objects.change(id, StoredView.class, view -> view.named(name))
                    : objects.change(id, StoredSequence.class, sequence -> sequence.named(name)));
    new ViewDependencies(context).follow(found.name(), renamed);
    uses.forEach(use -> defaults.rewrite(use, use.table(), Map.of(id, renamed)));
  }

  private static void drop(ObjectDefinition.Drop drop, ObjectNames names, CommandContext context) {
    List<LocalObject> temporary = new ArrayList<>();
    List<FoundObject> stored = new ArrayList<>();
    for (List<String> name : drop.names()) {
      LocalObject local =
          drop.kind() == ObjectDefinition.Kind.VIEW ? names.temporaryView(name) : null;
      FoundObject found = local != null ? null : names.find(name, drop.kind(), drop.ifExists());
      if (local != null) {
        temporary.add(local);
      } else if (found != null) {
        stored.add(found);
      }
    }
    Drops drops = new Drops(context, drop.cascade());
    stored.forEach(drops::addObject);
    drops.check();
    drops.dropDependents();
    drops.dropObjects();
    temporary.forEach(context.localObjects()::remove);
  }
}
