package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.function.BiFunction;

/** Finds the existing table that a statement changes. */
final class Targets {
  private Targets() {}

  /** Redefines a table, by work that returns its warnings. */
  static Command.Count redefine(
      TableReference name,
      CommandContext context,
      BiFunction<Table, ExecutionContext, List<String>> work) {
    return new Command.Count(0, work.apply(table(name, context), context.newExecution()));
  }

  /** Opens a table, and refuses a view. */
  static Table table(TableReference name, CommandContext context) {
    if (context.tables().relation(name) instanceof View view) {
      throw view.notATable();
    }
    return context.tables().resolve(name);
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
    StoredObject object = table != null && table.equals(written) ? null : written.object(context);
    if (object != null && (table == null || object.name().equals(written.name()))) {
      throw SqlState.WRONG_OBJECT_TYPE
          .error(written + " is a " + object.kind() + ", not a table")
          .about(object.name());
    }
    if (table == null) {
      throw NameResolver.noSuchTable(
          written.schema(), written.name(), context.catalog().tables(written.schema()));
    }
    return table;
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

  /** Returns a warning for each index that a change has dropped. */
  static List<String> dropped(List<TableIndex> indexes) {
    return indexes.stream()
        .map(index -> "Index " + SqlText.name(index.name()) + " was dropped")
        .toList();
  }
}
