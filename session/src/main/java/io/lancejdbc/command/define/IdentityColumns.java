package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.SequenceOptions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.objects.MemoryObjects;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.OpenSequence;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one ALTER TABLE does to identity columns, and to the views and sequences of a column. */
final class IdentityColumns {
  private final CommandContext context;
  private final TableSequences sequences;

  /** A dataset that is named by its path has nothing beside it. */
  private final boolean inCatalog;

  private final List<Runnable> afterwards = new ArrayList<>();

  IdentityColumns(Table table, CommandContext context) {
    this.context = context;
    this.sequences = TableSequences.of(table, context);
    this.inCatalog = !table.location().schema().isEmpty() && context.catalog().isChangeable();
  }

  static Identity declared(Definition.Identity identity, DataType type) {
    Map<String, String> written = identity.options();
    refuse(written, "as");
    refuse(written, "restart");
    return new Identity(
        identity.generation(),
        StoredObject.newId(),
        written.get("name"),
        SequenceOptions.of(type, written));
  }

  private static void refuse(Map<String, String> written, String option) {
    if (written.containsKey(option)) {
      throw SqlState.SYNTAX_ERROR.error(
          "An identity column cannot have the option " + option.toUpperCase(Locale.ROOT) + " here");
    }
  }

  /** Returns the schema in which a default of the table finds its sequences. */
  @Nullable SchemaPath home() {
    return sequences.name().schema();
  }

  /** Returns the values of a new column in the present rows. */
  Expression valuesOfNew(Table table, TableColumn column) {
    Identity identity = column.identity();
    if (identity == null) {
      return StandaloneExpressions.defaultOf(table, column);
    }
    settleAfterwards();
    // The stored counter is made once the column exists, and goes on from its values.
    SchemaObjects scratch = new MemoryObjects();
    StoredSequence first = StoredSequence.create(column.name(), identity.options(), null);
    ObjectSet objects = scratch.update(none -> none.with(first));
    OpenSequence numbers =
        context
            .localObjects()
            .open(new FoundObject(null, scratch, objects, first), context.names().cancellation());
    return Casts.assign(SequenceFunctions.nextOf(numbers::next), column.type());
  }

  /** Makes a change of an identity, and returns false for a change of another kind. */
  boolean apply(Alteration step, Table table, ColumnChanges edits) {
    if (step instanceof Alteration.AddIdentity add) {
      TableColumn column = TableColumn.find(table.columns(), add.column());
      Identity identity = declared(add.identity(), column.type());
      if (column.nullable() || column.identity() != null || column.defaultValue() != null) {
        throw notReady(column, "must be NOT NULL, without a default or an identity, to get one");
      }
      set(column, identity, edits);
    } else if (step instanceof Alteration.DropIdentity drop) {
      TableColumn column = TableColumn.find(table.columns(), drop.column());
      if (column.identity() != null || !drop.ifExists()) {
        identityOf(column);
        set(column, null, edits);
      }
    } else if (step instanceof Alteration.AlterIdentity alter) {
      alter(TableColumn.find(table.columns(), alter.column()), alter, edits);
    } else {
      return false;
    }
    return true;
  }

  private void alter(TableColumn column, Alteration.AlterIdentity alter, ColumnChanges edits) {
    Identity old = identityOf(column);
    Map<String, String> written = alter.options();
    refuse(written, "as");
    refuse(written, "name");
    SequenceOptions options = old.options().with(column.type(), written);
    options.restart(written, options.start());
    Identity changed =
        old.with(Objects.requireNonNullElse(alter.generation(), old.generation()), options);
    settleAfterwards();
    if (!changed.equals(old)) {
      set(column, changed, edits);
    }
    if (!written.isEmpty()) {
      afterwards.add(
          () -> sequences.changeCounter(old, now -> now.altered(column.type(), written)));
    }
  }

  private void set(TableColumn column, @Nullable Identity identity, ColumnChanges edits) {
    settleAfterwards();
    edits.setMetadata(
        column.name(), ColumnMetadata.IDENTITY, identity == null ? null : identity.toJson());
  }

  private void settleAfterwards() {
    if (!inCatalog) {
      throw SqlState.NOT_SUPPORTED.error("Only a table of a catalog can have an identity column");
    }
    afterwards.add(sequences::settle);
  }

  private static Identity identityOf(TableColumn column) {
    if (column.identity() == null) {
      throw notReady(column, "is not an identity column");
    }
    return column.identity();
  }

  private static QueryException notReady(TableColumn column, String problem) {
    return SqlState.NOT_READY
        .error("Column " + SqlText.name(column.name()) + " " + problem)
        .about(column.name());
  }

  /** Refuses a change of the default or of NOT NULL, unless the column is plain or serial. */
  static void checkNotGenerated(TableColumn column) {
    if (column.identity() != null && column.identity().generation() != Identity.Generation.SERIAL) {
      throw SqlState.SYNTAX_ERROR
          .error("Column " + SqlText.name(column.name()) + " is an identity column")
          .about(column.name())
          .withRemedy("DROP IDENTITY first");
    }
  }

  /** Takes its counter from a serial column, which goes on owning it as a sequence. */
  void endSerial(TableColumn column, Identity serial, ColumnChanges edits) {
    edits.setMetadata(column.name(), ColumnMetadata.IDENTITY, null);
    StoredSequence.Owner owner =
        new StoredSequence.Owner(sequences.name().name(), column.name(), null);
    afterwards.add(0, () -> sequences.changeCounter(serial, now -> now.ownedBy(owner)));
  }

  void beforeDrop(String column, boolean cascade) {
    if (inCatalog) {
      Drops drops = new Drops(context, cascade);
      drops.addColumn(sequences.name(), column);
      drops.check();
      afterwards.add(0, drops::dropDependents);
      afterwards.add(1, drops::dropObjects);
    }
  }

  void beforeRename(String column, String newName) {
    if (inCatalog) {
      afterwards.add(() -> sequences.followColumn(column, newName));
      afterwards.add(
          () -> new ViewDependencies(context).followColumn(sequences.name(), column, newName));
    }
  }

  void beforeRetyping(TableColumn column, DataType type) {
    if (!inCatalog) {
      return;
    }
    List<ViewDependencies.Reader> readers =
        new ViewDependencies(context).readersOfColumn(sequences.name(), column.name());
    if (!readers.isEmpty()) {
      throw SqlState.NOT_SUPPORTED
          .error(
              "Column "
                  + SqlText.name(column.name())
                  + " keeps its type while "
                  + readers.get(0)
                  + " uses it")
          .about(column.name())
          .withRemedy("drop the view, and create it again afterwards");
    }
    Identity identity = column.withType(type).identity();
    if (identity != null) {
      afterwards.add(() -> sequences.changeCounter(identity, now -> now.altered(type, Map.of())));
    }
  }

  /** Does what had to wait for the table's new version. */
  void finish() {
    afterwards.forEach(Runnable::run);
  }
}
