package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.VersionNames;
import org.jspecify.annotations.Nullable;

/** Makes the commands that work on a table's versions and files. */
public final class MaintenanceCommands {
  private MaintenanceCommands() {}

  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof Maintenance.NameVersion create) {
      return new CreateVersionName(create);
    }
    if (statement instanceof Maintenance.DropVersionName drop) {
      return new DropVersionName(drop);
    }
    if (statement instanceof Maintenance.Restore restore) {
      return new Restore(restore.table(), restore.query());
    }
    if (statement instanceof Maintenance.Optimize optimize) {
      return new Optimize(optimize.table());
    }
    return statement instanceof Maintenance.Vacuum vacuum
        ? new VacuumTable(vacuum.table(), vacuum.retain())
        : null;
  }

  static History history(TableReference table, CommandContext context) {
    return context.tables().resolve(table).history(context.tables().cancellation());
  }

  /** Returns the version that a query of one table reads. */
  static Table versionOf(SqlStatement.Query query, CommandContext context) {
    return context.tables().resolve(context.plan(query).tables().get(0).reference());
  }

  static VersionNames.Kind kind(boolean branch) {
    return branch ? VersionNames.Kind.BRANCH : VersionNames.Kind.TAG;
  }
}
