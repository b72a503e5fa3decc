package io.lancejdbc.command.define;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one statement drops, and the views, sequences and defaults that go with that. The caller
 * adds all, checks, drops the dependents, then its tables or columns, and then the objects.
 */
final class Drops {
  private final CommandContext context;
  private final boolean cascade;
  private final ViewDependencies views;
  private final Set<TableName> named = new LinkedHashSet<>();
  private final Set<Column> columns = new HashSet<>();
  private final List<FoundObject> objects = new ArrayList<>();
  private final List<Runnable> dependents = new ArrayList<>();
  private final Set<TableName> cascaded = new HashSet<>();

  private record Column(TableName table, String name) {}

  Drops(CommandContext context, boolean cascade) {
    this.context = context;
    this.cascade = cascade;
    this.views = new ViewDependencies(context);
  }

  void addTable(TableName table) {
    named.add(table);
    addAll(
        table.schema(),
        object -> object instanceof StoredSequence sequence && sequence.isOwnedBy(table.name()));
  }

  void addColumn(TableName table, String column) {
    columns.add(new Column(table, column));
    for (ViewDependencies.Reader reader : views.readersOfColumn(table, column)) {
      addReader(reader, "Column " + SqlText.name(column));
    }
    addAll(
        table.schema(),
        object ->
            object instanceof StoredSequence sequence && sequence.isOwnedBy(table.name(), column));
  }

  void addPrimaryKey(TableName table) {
    views.readersOfKey(table).forEach(reader -> addReader(reader, "The primary key of " + table));
  }

  /** Adds a schema's views and sequences, and returns those that no table owns. */
  List<StoredObject> addSchema(SchemaPath schema) {
    return addAll(schema, object -> true).stream()
        .filter(object -> !(object instanceof StoredSequence sequence) || sequence.owner() == null)
        .toList();
  }

  private List<StoredObject> addAll(@Nullable SchemaPath schema, Predicate<StoredObject> which) {
    SchemaObjects store = context.localObjects().objectsIn(schema, context.names());
    ObjectSet all = store.read();
    List<StoredObject> found = all.named().stream().filter(which).toList();
    found.forEach(object -> add(new FoundObject(schema, store, all, object)));
    return found;
  }

  /** Adds a view or sequence that the statement names. */
  void addObject(FoundObject found) {
    SequenceChanges sequences = new SequenceChanges(context);
    Identity identity =
        found.object() instanceof StoredSequence ? sequences.identityOf(found) : null;
    if (identity != null) {
      if (identity.generation() != Identity.Generation.SERIAL) {
        throw SqlState.STILL_REFERENCED
            .error("Sequence " + found.location() + " is the counter of an identity column")
            .about(found.object().name())
            .withRemedy("use ALTER COLUMN with DROP IDENTITY");
      }
      checkCascade(found.location().toString(), "a serial column");
      dependents.add(() -> sequences.setIdentity(found, serial -> null));
    }
    add(found);
  }

  private void add(FoundObject found) {
    if (named.add(found.name())) {
      objects.add(found);
    }
  }

  /** Fails with 2BP01 if something depends on all this, unless the statement cascades. */
  void check() {
    for (TableName name : named) {
      views.readers(name).forEach(reader -> addReader(reader, name.toString()));
    }
    SequenceDefaults defaults = new SequenceDefaults(context);
    for (SequenceDefaults.Use use :
        defaults.usesOf(Lists.transform(objects, FoundObject::object))) {
      if (!named.contains(use.table())
          && !columns.contains(new Column(use.table(), use.column()))) {
        checkCascade(
            "Sequence " + use.names().values().iterator().next().location(),
            "the default of column " + SqlText.name(use.column()) + " of table " + use.table());
        dependents.add(() -> defaults.set(use.table(), use.column(), null));
      }
    }
  }

  private void addReader(ViewDependencies.Reader reader, String source) {
    if (named.contains(reader.name()) || !cascaded.add(reader.name())) {
      return;
    }
    checkCascade(source, reader.toString());
    views.readers(reader.name()).forEach(next -> addReader(next, source));
    dependents.add(
        () -> remove(context.names().objectsIn(reader.schema()), Set.of(reader.view().id())));
  }

  private void checkCascade(String source, String dependent) {
    if (!cascade) {
      throw SqlState.STILL_REFERENCED
          .error(source + " cannot be dropped, because " + dependent + " depends on it")
          .withRemedy("drop that first, or add CASCADE");
    }
  }

  void dropDependents() {
    dependents.forEach(Runnable::run);
  }

  /** Drops the views and sequences, those of one schema at once. */
  void dropObjects() {
    Multimaps.index(objects, FoundObject::store)
        .asMap()
        .forEach(
            (store, some) ->
                remove(
                    store,
                    some.stream().map(each -> each.object().id()).collect(Collectors.toSet())));
  }

  private void remove(SchemaObjects store, Set<String> ids) {
    store.update(all -> all.without(object -> ids.contains(object.id())));
    ids.forEach(context.localObjects().counters()::forget);
  }
}
