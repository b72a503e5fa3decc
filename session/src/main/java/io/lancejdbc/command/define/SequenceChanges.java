package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.ObjectDefinition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.SequenceOptions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code CREATE SEQUENCE} and {@code ALTER SEQUENCE}. */
record SequenceChanges(CommandContext context) {
  /** Returns any warnings. */
  List<String> create(ObjectDefinition.CreateSequence create) {
    ObjectNames names = new ObjectNames(context);
    StoredName stored = create.temporary() ? null : StoredName.ofTable(create.name(), context);
    TableName name =
        stored == null
            ? new TableName(null, Targets.temporaryName(create.name()))
            : new TableName(stored.schema(), stored.name());
    Map<String, String> written = create.clauses().options();
    SequenceOptions options = SequenceOptions.of(type(written, DataType.BIGINT), written);
    if (create.ifNotExists() && stored != null && names.exists(stored)) {
      return List.of();
    }
    StoredSequence sequence =
        StoredSequence.create(
                name.name(), options, owner(create.clauses().ownedBy(), name.schema()))
            .reset(options.restart(written, options.start()), false);
    try {
      List<String> warnings = names.checkFree(name);
      context
          .localObjects()
          .objectsIn(name.schema(), context.names())
          .update(objects -> objects.with(sequence));
      return warnings;
    } catch (QueryException e) {
      if (create.ifNotExists() && e.state() == SqlState.TABLE_EXISTS) {
        return List.of();
      }
      throw e;
    }
  }

  void alter(FoundObject found, ObjectDefinition.SequenceClauses clauses) {
    StoredSequence sequence = (StoredSequence) found.object();
    StoredSequence.Owner counted = sequence.identity() == null ? null : sequence.owner();
    StoredSequence.Owner owner = owner(clauses.ownedBy(), found.schema());
    boolean changesOwner = clauses.ownedBy() != null;
    if (counted != null
        && changesOwner
        && (owner == null || !sequence.isOwnedBy(owner.table(), owner.column()))) {
      throw SqlState.NOT_SUPPORTED.error(
          "Sequence " + found.location() + " is the counter of a column, and keeps its owner");
    }
    Map<String, String> written = clauses.options();
    StoredSequence altered =
        context
            .localObjects()
            .open(found, context.names().cancellation())
            .change(
                now -> {
                  StoredSequence owned = changesOwner && counted == null ? now.ownedBy(owner) : now;
                  return written.isEmpty()
                      ? owned
                      : owned.altered(type(written, now.options().type()), written);
                });
    if (counted != null && !altered.options().equals(sequence.options())) {
      setIdentity(found, identity -> identity.with(identity.generation(), altered.options()));
    }
  }

  /** Returns the identity whose counter a sequence is; null if there is none. */
  @Nullable Identity identityOf(FoundObject counter) {
    Table table = tableOf(counter);
    TableColumn column = table == null ? null : columnOf(counter, table);
    return column == null ? null : column.identity();
  }

  /** Changes that identity, or removes it if the change gives null. */
  void setIdentity(FoundObject counter, Function<Identity, @Nullable Identity> change) {
    Table table = tableOf(counter);
    TableColumn column = table == null ? null : columnOf(counter, table);
    if (table != null && column != null) {
      Identity changed = change.apply(Objects.requireNonNull(column.identity()));
      table
          .definitions(context.newExecution())
          .columns()
          .setMetadata(
              column.name(), ColumnMetadata.IDENTITY, changed == null ? null : changed.toJson());
    }
  }

  private @Nullable Table tableOf(FoundObject counter) {
    StoredSequence.Owner owner = ((StoredSequence) counter.object()).owner();
    TableLocation location =
        owner == null || owner.identity() == null
            ? null
            : context
                .localObjects()
                .locate(new TableName(counter.schema(), owner.table()), context.names());
    return location == null ? null : context.latest(location);
  }

  private static @Nullable TableColumn columnOf(FoundObject counter, Table table) {
    String id = ((StoredSequence) counter.object()).identity();
    return table.columns().stream()
        .filter(column -> column.identity() != null && column.identity().id().equals(id))
        .findFirst()
        .orElse(null);
  }

  private static DataType type(Map<String, String> written, DataType otherwise) {
    if (written.containsKey("name")) {
      throw SqlState.SYNTAX_ERROR.error("SEQUENCE NAME is only for an identity column");
    }
    String name = written.get("as");
    return name == null
        ? otherwise
        : Stream.of(DataType.TINYINT, DataType.SMALLINT, DataType.INTEGER, DataType.BIGINT)
            .filter(type -> type.toString().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    SqlState.INVALID_ARGUMENT.error(
                        "A sequence needs an integer type, not " + name));
  }

  private StoredSequence.@Nullable Owner owner(
      @Nullable List<String> column, @Nullable SchemaPath schema) {
    if (column == null || column.isEmpty()) {
      return null;
    }
    if (column.size() == 1) {
      throw SqlState.SYNTAX_ERROR.error("OWNED BY takes table.column or NONE");
    }
    Relation table =
        context.tables().relation(new TableReference.Named(column.subList(0, column.size() - 1)));
    if (table instanceof View view) {
      throw view.notATable();
    }
    if (!Objects.equals(context.localObjects().schemaOf(table.location()), schema)) {
      throw SqlState.NOT_READY.error("A sequence must be in the schema of the table that owns it");
    }
    String name = TableColumn.find(table.columns(), column.get(column.size() - 1)).name();
    return new StoredSequence.Owner(table.location().name(), name, null);
  }
}
