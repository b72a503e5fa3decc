package io.lancejdbc.schema;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.function.sequence.Sequences;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.SequenceNames;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.OpenSequence;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides what each sequence in a statement means, and reads it once. Any thread may call. */
public final class StatementSequences implements Sequences, AutoCloseable {
  private final NameResolver names;
  private final LocalObjects locals;
  private final Runnable checkWritable;
  private final Supplier<ExecutionContext> execution;
  private final Map<String, OpenSequence> byName = new HashMap<>();
  private final Map<String, OpenSequence> byIdentity = new HashMap<>();
  private final Map<String, OpenSequence> byId = new HashMap<>();

  /**
   * Creates the sequences of one statement.
   *
   * @param checkWritable fails if the statement may change nothing
   * @param execution gives a context for the caller to close, in which a table can be read
   */
  public StatementSequences(
      NameResolver names,
      LocalObjects locals,
      Runnable checkWritable,
      Supplier<ExecutionContext> execution) {
    this.names = names;
    this.locals = locals;
    this.checkWritable = checkWritable;
    this.execution = execution;
  }

  @Override
  public void next(String name, long[] values) {
    checkWritable.run();
    named(name).next(values);
  }

  @Override
  public void nextOfColumn(String schema, String table, String identity, long[] values) {
    ofColumn(schema, table, identity).next(values);
  }

  @Override
  public long current(String name) {
    return named(name).current();
  }

  @Override
  public long last() {
    return locals.counters().lastValue();
  }

  @Override
  public void set(String name, long value, boolean given) {
    checkWritable.run();
    named(name).set(value, given);
  }

  @Override
  public synchronized @Nullable String ownedBy(String tableName, String columnName) {
    TableReference reference = new TableReference.Named(SequenceNames.parse(tableName));
    LocalObject local = locals.find(reference, names);
    if (local != null && local.isView()) {
      return null;
    }
    TableLocation location = local != null ? local.location() : names.locate(reference);
    SchemaObjects store = locals.objectsIn(locals.schemaOf(location), names);
    try (Table table = names.opener().open(location, names.cancellation())) {
      TableColumn column = TableColumn.find(table.columns(), columnName);
      Identity identity = column.identity();
      ObjectSet objects = store.read();
      if (identity != null
          && IdentityCounters.find(objects, location.name(), identity.id()) == null) {
        checkWritable.run();
        objects = repair(table, store);
      }
      return objects.all(StoredSequence.class).stream()
          .filter(sequence -> sequence.isOwnedBy(location.name(), column.name()))
          .filter(sequence -> identity == null || identity.id().equals(sequence.identity()))
          .map(sequence -> SqlText.qualifiedName(List.of(location.schema(), sequence.name())))
          .findFirst()
          .orElse(null);
    }
  }

  /** Returns the row that tells where a sequence stands. */
  public View state(FoundObject sequence) {
    return StoredViews.of(sequence.location(), open(sequence).state());
  }

  private synchronized OpenSequence named(String name) {
    return byName.computeIfAbsent(
        name, text -> open(locals.require(SequenceNames.parse(text), "sequence", names)));
  }

  private synchronized OpenSequence ofColumn(String schema, String table, String identity) {
    return byIdentity.computeIfAbsent(
        identity + table, unused -> openCounter(schema, table, identity));
  }

  private OpenSequence openCounter(String schema, String name, String identity) {
    SchemaPath path = SchemaPath.parse(schema);
    LocalObject temporary = schema.equals(LocalObject.TEMP) ? locals.find(null, name) : null;
    if (temporary == null && (path == null || !names.catalog().isChangeable())) {
      throw SqlState.NOT_SUPPORTED
          .error("The identity column of " + SqlText.name(name) + " has its counter in a catalog")
          .about(name)
          .withRemedy("name the table through its catalog, or give the column values");
    }
    SchemaPath home = temporary != null ? null : path;
    SchemaObjects store = locals.objectsIn(home, names);
    ObjectSet objects = store.read();
    if (IdentityCounters.find(objects, name, identity) == null) {
      TableLocation location = locals.locate(new TableName(home, name), names);
      if (location != null) {
        try (Table table = names.opener().open(location, names.cancellation())) {
          objects = repair(table, store);
        }
      }
    }
    StoredSequence counter = IdentityCounters.find(objects, name, identity);
    if (counter == null) {
      throw Conflicts.changed(FoundObject.location(home, name));
    }
    return open(new FoundObject(home, store, objects, counter));
  }

  /**
   * Adds missing counters, unless a rename that holds the catalog's lock is about to bring them.
   */
  private ObjectSet repair(Table table, SchemaObjects store) {
    try (ExecutionContext context = execution.get()) {
      Supplier<ObjectSet> add = () -> store.update(IdentityCounters.addMissing(table, context));
      return locals.isTemporary(table.location())
          ? add.get()
          : names.catalog().commits().underLock(List.of(table.location()), context, add);
    }
  }

  private synchronized OpenSequence open(FoundObject sequence) {
    return byId.computeIfAbsent(
        sequence.object().id(), unused -> locals.open(sequence, names.cancellation()));
  }

  @Override
  public synchronized void close() {
    byId.values().forEach(OpenSequence::close);
  }
}
