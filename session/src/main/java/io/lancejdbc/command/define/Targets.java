package io.lancejdbc.command.define;

import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.View;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.write.TableCommit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the existing table that a statement changes, after the guard has let the statement pass.
 */
public final class Targets {
  private Targets() {}

  /** Returns the object of the connection's own that a reference means; null if it means none. */
  static @Nullable LocalObject local(TableReference table, CommandContext context) {
    return table instanceof TableReference.Named named
        ? context.localObjects().find(named.parts(), context::schema)
        : null;
  }

  /** Applies the guard, from which temporary objects are exempt, and returns {@link #local}. */
  public static @Nullable LocalObject guard(
      TableReference table, String statement, CommandContext context) {
    LocalObject local = local(table, context);
    if (local != null && local.isTemporary()) {
      context.beforeTemporaryDefinition(local.location());
      return local(table, context);
    }
    context.beforeDefinition(statement);
    context.checkUnambiguous(table);
    return local;
  }

  /** Changes a table's dataset, again on its latest version after a conflict. */
  static <T> T change(
      TableReference table, CommandContext context, Function<TableSnapshot, T> work) {
    return context.retrying(
        () -> {
          TableSnapshot snapshot = context.tables().resolve(table);
          if (snapshot instanceof View view) {
            throw view.notATable();
          }
          return TableCommit.whenIdle(
              snapshot.location(), context.cancellation(), () -> work.apply(snapshot));
        });
  }

  /** Finds a stored table without opening it, since a damaged one can still be dropped. */
  static StoredName stored(List<String> parts, CommandContext context) {
    StoredName written = StoredName.ofTable(parts, context);
    StoredName table = written.table(context);
    if (table == null && context.catalog().locate(written.schema(), written.name()) != null) {
      // A listing may take a table for a name that is only declared, and such a name does not open.
      context.tables().resolve(written.reference());
      return written;
    }
    if (table == null) {
      throw SqlState.NO_SUCH_TABLE.error(
          "Table "
              + SqlText.name(written.name())
              + " does not exist in schema "
              + written.schema()
              + Names.suggestion(written.name(), context.catalog().tables(written.schema())));
    }
    return table;
  }

  /** Returns the stored tables of a schema. */
  public static List<TableReference> tablesOf(SchemaPath schema, CommandContext context) {
    return context.catalog().tables(schema).stream()
        .map(name -> new StoredName(schema, name).reference())
        .toList();
  }

  static boolean isMissing(QueryException failure) {
    return failure.state() == SqlState.NO_SUCH_TABLE || failure.state() == SqlState.NO_SUCH_SCHEMA;
  }

  /** Returns the name of a new temporary object, which has no qualifier but {@code temp}. */
  static String temporaryName(List<String> parts) {
    List<String> qualifier = parts.subList(0, parts.size() - 1);
    if (!qualifier.isEmpty() && !LocalObject.isTemp(qualifier)) {
      throw SqlState.INVALID_DEFINITION.error(
          "A temporary object cannot be in schema "
              + SqlText.qualifiedName(qualifier)
              + "; leave the schema out");
    }
    String name = parts.get(qualifier.size());
    if (name.isEmpty()) {
      throw SqlState.UNUSABLE_NAME.error("A name cannot be empty");
    }
    return name;
  }
}
