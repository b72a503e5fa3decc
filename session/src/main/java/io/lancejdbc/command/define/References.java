package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The foreign keys of other tables that a statement on a whole table must respect. */
final class References {
  private References() {}

  /**
   * Opens a table that has a part in a foreign key. Returns null for any other, and for one that
   * cannot be opened, since a damaged table can still be dropped or renamed.
   */
  static @Nullable Table linked(TableReference name, CommandContext context) {
    try {
      return context.tables().relation(name) instanceof Table table
              && table.constraints().hasReferences()
          ? table
          : null;
    } catch (QueryException e) {
      context.tables().cancellation().check();
      return null;
    }
  }

  /** Returns the foreign keys that refer to some tables from any other. */
  static List<ForeignKeys.Link> into(List<Table> tables, CommandContext context) {
    Set<String> inside =
        tables.stream().map(table -> table.location().uri()).collect(Collectors.toSet());
    ForeignKeys keys = new ConstraintChanges(context).foreignKeys();
    return tables.stream()
        .flatMap(table -> keys.to(table).stream())
        .filter(link -> !inside.contains(link.child().location().uri()))
        .toList();
  }

  /** Fails with {@code 2BP01} if any other table refers to one of these. */
  static void checkNone(List<Table> tables, String change, String remedy, CommandContext context) {
    List<ForeignKeys.Link> links = into(tables, context);
    if (!links.isEmpty()) {
      throw refusal(SqlState.STILL_REFERENCED, links.get(0), change).withRemedy(remedy);
    }
  }

  static QueryException refusal(SqlState state, ForeignKeys.Link link, String change) {
    return state
        .error(
            "Table "
                + link.parent().location()
                + " cannot be "
                + change
                + ", because foreign key "
                + SqlText.name(link.key().name())
                + " of table "
                + link.child().location()
                + " refers to it")
        .about(link.parent().location().toString());
  }

  /** Renames a table, and has its foreign keys follow. */
  static void rename(
      TableReference old, TableName newName, Runnable rename, CommandContext context) {
    Table table = linked(old, context);
    if (table == null) {
      rename.run();
    } else {
      new ConstraintChanges(context).renameTable(table, newName, rename);
    }
  }
}
