package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Count;
import io.lancejdbc.command.Command.Rows;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.Restoration;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.format.history.Cleanup;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.NameEdits;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code RESTORE}, {@code OPTIMIZE}, {@code VACUUM}, and creating and dropping tags and branches.
 */
public final class MaintenanceCommands {
  private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

  private MaintenanceCommands() {}

  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof Maintenance.NameVersion create) {
      VersionNames.Kind kind = kind(create.branch());
      return Command.of(
          Effect.maintenance("CREATE " + kind.name(), create.table()),
          context -> createName(create, kind, context));
    }
    if (statement instanceof Maintenance.DropVersionName drop) {
      VersionNames.Kind kind = kind(drop.branch());
      return Command.of(
          Effect.maintenance("DROP " + kind.name(), drop.table()),
          context -> changeNames(drop.table(), context, edits -> dropName(drop, kind, edits)));
    }
    if (statement instanceof Maintenance.Restore restore) {
      return new Command.Simple(
          Effect.maintenance("RESTORE", restore.table()),
          Columns.numbers("version", "restored_version"),
          context -> restore(restore, context));
    }
    if (statement instanceof Maintenance.Optimize optimize) {
      return new Command.Simple(
          Effect.maintenance("OPTIMIZE", optimize.table()),
          Columns.numbers("version", "fragments_removed", "fragments_added", "indexes_updated"),
          context -> optimize(optimize.table(), context));
    }
    if (statement instanceof Maintenance.Vacuum vacuum) {
      return new Command.Simple(
          Effect.maintenance("VACUUM", vacuum.table()),
          Columns.numbers("versions_removed", "files_removed", "bytes_removed"),
          context -> vacuum(vacuum, context));
    }
    if (statement instanceof SqlStatement.Analyze analyze) {
      // There are no statistics to gather: the planner reads them from a table's version.
      return Command.of(
          Effect.UTILITY,
          context -> {
            analyze.tables().forEach(context.tables()::relation);
            return Count.NONE;
          });
    }
    return null;
  }

  private static Count createName(
      Maintenance.NameVersion create, VersionNames.Kind kind, CommandContext context) {
    SqlStatement.Query point = create.query();
    Table version =
        point == null ? context.tables().resolve(create.table()) : versionOf(point, context);
    return changeNames(
        create.table(),
        context,
        edits -> {
          if (!create.ifNotExists() || edits.names().find(kind, create.name()) == null) {
            edits.create(kind, create.name(), edits.names().idOf(version), create.orReplace());
          }
        });
  }

  private static void dropName(
      Maintenance.DropVersionName drop, VersionNames.Kind kind, NameEdits edits) {
    VersionNames.Entry entry = edits.names().find(kind, drop.name());
    if (entry != null) {
      edits.drop(entry);
    } else if (!drop.ifExists()) {
      throw edits.names().missing(kind.toString(), drop.name());
    }
  }

  private static Count changeNames(
      TableReference table, CommandContext context, Consumer<NameEdits> change) {
    context.history(table).changeNames(change, context.newExecution());
    return Count.NONE;
  }

  private static Rows restore(Maintenance.Restore restore, CommandContext context) {
    Table earlier = versionOf(restore.query(), context);
    long version = Restoration.run(context.tables().resolve(restore.table()), earlier, context);
    return Columns.row(version, earlier.version());
  }

  private static Rows optimize(TableReference table, CommandContext context) {
    History.Optimized done = context.history(table).optimize(context.newExecution());
    return Columns.row(
        done.version(), done.fragmentsRemoved(), done.fragmentsAdded(), done.indexesUpdated());
  }

  private static Rows vacuum(Maintenance.Vacuum vacuum, CommandContext context) {
    Duration retention = Objects.requireNonNullElse(vacuum.retain(), DEFAULT_RETENTION);
    ExecutionContext execution = context.newExecution();
    Cleanup.Removed done = context.history(vacuum.table()).vacuum(retention, execution);
    ScratchFolder.removeAbandoned(execution.settings().tempDirectory());
    if (context.catalog().isChangeable()) {
      context.catalogChanges().removeLeftovers();
    }
    return Columns.row(done.versions(), done.files(), done.bytes());
  }

  /** Returns the version that a query of one table reads. */
  private static Table versionOf(SqlStatement.Query query, CommandContext context) {
    return context.tables().resolve(context.plan(query).tables().get(0).reference());
  }

  private static VersionNames.Kind kind(boolean branch) {
    return branch ? VersionNames.Kind.BRANCH : VersionNames.Kind.TAG;
  }
}
