package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.IdentityCounters;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.OpenSequence;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Keeps the sequences that a table owns in step with the table. */
record TableSequences(CommandContext context, TableName name) {
  static TableSequences of(Relation table, CommandContext context) {
    TableLocation location = table.location();
    return new TableSequences(
        context, new TableName(context.localObjects().schemaOf(location), location.name()));
  }

  private SchemaObjects store(TableName table) {
    return context.localObjects().objectsIn(table.schema(), context.names());
  }

  private List<StoredSequence> owned(ObjectSet objects) {
    return objects.all(StoredSequence.class).stream()
        .filter(sequence -> sequence.isOwnedBy(name.name()))
        .toList();
  }

  /**
   * Gives each identity column its counter, and drops the counters that have lost their columns.
   */
  void settle() {
    TableLocation location = context.localObjects().locate(name, context.names());
    if (location == null) {
      return;
    }
    Table table = context.latest(location);
    Set<String> ids =
        table.columns().stream()
            .map(TableColumn::identity)
            .filter(Objects::nonNull)
            .map(Identity::id)
            .collect(Collectors.toSet());
    Predicate<StoredObject> lost =
        object ->
            object instanceof StoredSequence sequence
                && sequence.isOwnedBy(name.name())
                && sequence.identity() != null
                && !ids.contains(sequence.identity());
    UnaryOperator<ObjectSet> add = IdentityCounters.addMissing(table, context.newExecution());
    store(name).update(objects -> add.apply(objects.without(lost)));
  }

  /** Changes the counter of an identity column from the last value that it gave. */
  void changeCounter(Identity identity, UnaryOperator<StoredSequence> change) {
    SchemaObjects store = store(name);
    ObjectSet objects = store.read();
    StoredSequence counter = IdentityCounters.find(objects, name.name(), identity.id());
    if (counter != null) {
      open(store, objects, counter).change(change);
    }
  }

  private OpenSequence open(SchemaObjects store, ObjectSet objects, StoredSequence sequence) {
    return context
        .localObjects()
        .open(
            new FoundObject(name.schema(), store, objects, sequence),
            context.names().cancellation());
  }

  /** Makes the sequences begin again. */
  void restart() {
    changeOwned(sequence -> sequence.reset(sequence.options().start(), false));
  }

  void followColumn(String column, String newName) {
    changeOwned(
        sequence ->
            sequence.isOwnedBy(name.name(), column)
                ? sequence.ownedBy(
                    new StoredSequence.Owner(name.name(), newName, sequence.identity()))
                : sequence);
  }

  private void changeOwned(UnaryOperator<StoredSequence> change) {
    if (!owned(store(name).read()).isEmpty()) {
      store(name)
          .update(
              objects ->
                  objects.map(
                      StoredSequence.class,
                      sequence ->
                          sequence.isOwnedBy(name.name()) ? change.apply(sequence) : sequence));
    }
  }

  /**
   * Renames the table, and has its sequences, and the views and defaults that name them, follow.
   */
  void rename(TableName target, Runnable rename) {
    ViewDependencies views = new ViewDependencies(context);
    ObjectSet before = store(name).read();
    TableLocation table =
        owned(before).isEmpty() ? null : context.localObjects().locate(name, context.names());
    if (table == null) {
      rename.run();
    } else {
      // An insert that finds no counter under the new name waits for this lock.
      context.excludingReferences(
          List.of(table),
          () -> {
            if (Objects.equals(name.schema(), target.schema())) {
              rename.run();
              store(name).update(objects -> adopt(objects, owned(objects), target));
            } else {
              move(before, target, rename);
            }
            return true;
          });
    }
    if (!before.byId().isEmpty()) {
      views.follow(name, target);
    }
  }

  private void move(ObjectSet before, TableName target, Runnable rename) {
    SchemaObjects source = store(name);
    Map<String, TableName> moved = new HashMap<>();
    for (StoredSequence sequence : owned(before)) {
      TableName arriving = new TableName(target.schema(), sequence.name());
      new ObjectNames(context).checkFree(arriving);
      moved.put(sequence.id(), arriving);
    }
    SequenceDefaults defaults = new SequenceDefaults(context);
    List<SequenceDefaults.Use> own = defaults.usesIn(name);
    List<SequenceDefaults.Use> others =
        defaults.usesOf(owned(before)).stream().filter(use -> !use.table().equals(name)).toList();
    rename.run();
    for (StoredSequence sequence : owned(before)) {
      // It stands still from here, since no process finds it under the table's new name.
      StoredSequence last =
          open(source, before, sequence).change(now -> now.reset(now.last(), now.called()));
      store(target).update(objects -> adopt(objects, List.of(last), target));
      source.update(objects -> objects.without(object -> object.id().equals(last.id())));
      new ViewDependencies(context)
          .follow(
              new TableName(name.schema(), last.name()),
              new TableName(target.schema(), last.name()));
    }
    own.forEach(use -> defaults.rewrite(use, target, moved));
    others.forEach(use -> defaults.rewrite(use, use.table(), moved));
  }

  /** Gives sequences to a table, for which an insert through a server may have made a counter. */
  private static ObjectSet adopt(
      ObjectSet before, List<StoredSequence> sequences, TableName table) {
    ObjectSet objects = before;
    for (StoredSequence sequence : sequences) {
      String identity = sequence.identity();
      String column = Objects.requireNonNull(sequence.owner()).column();
      StoredSequence owned =
          sequence.ownedBy(new StoredSequence.Owner(table.name(), column, identity));
      StoredSequence rival =
          identity == null ? null : IdentityCounters.find(objects, table.name(), identity);
      objects =
          rival == null
              ? objects.with(owned)
              : objects.without(rival::equals).with(merged(owned, rival));
    }
    return objects;
  }

  /** The rival may have given values that a process has reserved from the other. */
  private static StoredSequence merged(StoredSequence owned, StoredSequence rival) {
    return rival.called() ? owned.reset(owned.last(), owned.called()).beyond(rival.last()) : owned;
  }
}
