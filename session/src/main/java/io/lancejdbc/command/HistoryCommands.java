package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.history.Optimization;
import io.lancejdbc.storage.sdk.history.Vacuum;
import io.lancejdbc.storage.table.TableHistory;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The commands about a table's versions and files. */
final class HistoryCommands {
  private static final Duration USUAL_RETENTION = Duration.ofDays(7);

  private HistoryCommands() {}

  /** Returns null for a statement of another kind. */
  static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof Maintenance.Show show) {
      return switch (show.listing()) {
        case VERSIONS -> new ShowVersions(show.table());
        case TAGS -> new ShowVersionNames(show.table(), VersionNames.Kind.TAG);
        case BRANCHES -> new ShowVersionNames(show.table(), VersionNames.Kind.BRANCH);
        case INDEXES -> null;
      };
    }
    if (statement instanceof Maintenance.NameVersion create) {
      return new CreateVersionName(create);
    }
    if (statement instanceof Maintenance.DropVersionName drop) {
      return new DropVersionName(drop);
    }
    if (statement instanceof Maintenance.Restore restore) {
      return new Report(
          "RESTORE", List.of("version", "restored_version"), context -> restore(restore, context));
    }
    if (statement instanceof Maintenance.Optimize optimize) {
      return new Report(
          "OPTIMIZE",
          List.of("version", "fragments_removed", "fragments_added", "indexes_updated"),
          context -> optimize(optimize, context));
    }
    if (statement instanceof Maintenance.Vacuum vacuum) {
      return new Report(
          "VACUUM",
          List.of("versions_removed", "files_removed", "bytes_removed"),
          context -> vacuum(vacuum, context));
    }
    return null;
  }

  static TableHistory history(TableReference table, CommandContext context) {
    return new TableHistory(context.tables().resolve(table), context.cancellation());
  }

  /** Returns the version that a query of one table reads. */
  static TableSnapshot versionOf(SqlStatement.Query query, CommandContext context) {
    return context.tables().resolve(context.plan(query).tables().get(0).reference());
  }

  static VersionNames.Kind kind(boolean branch) {
    return branch ? VersionNames.Kind.BRANCH : VersionNames.Kind.TAG;
  }

  private static List<Long> restore(Maintenance.Restore restore, CommandContext context) {
    context.checkUnambiguous(restore.table());
    TableSnapshot earlier = versionOf(restore.point(), context);
    return List.of(history(restore.table(), context).restore(earlier), earlier.version());
  }

  private static List<Long> optimize(Maintenance.Optimize optimize, CommandContext context) {
    context.checkUnambiguous(optimize.table());
    Optimization done =
        Optimization.run(
            context.tables().resolve(optimize.table()),
            new FragmentRewrite(optimize.table(), context),
            context.newExecution());
    return List.of(
        done.version(), done.fragmentsRemoved(), done.fragmentsAdded(), done.indexesUpdated());
  }

  private static List<Long> vacuum(Maintenance.Vacuum vacuum, CommandContext context) {
    context.checkUnambiguous(vacuum.table());
    Duration retain = Objects.requireNonNullElse(vacuum.retain(), USUAL_RETENTION);
    Vacuum done =
        Vacuum.run(context.tables().resolve(vacuum.table()), retain, context.cancellation());
    return List.of(done.versions(), done.files(), done.bytes());
  }

  /** Changes a table, and tells what it did in one row of numbers. */
  private record Report(String name, List<String> labels, Function<CommandContext, List<Long>> work)
      implements Command {
    @Override
    public List<ResultColumn> columns() {
      return labels.stream().map(label -> new ResultColumn(label, DataType.BIGINT)).toList();
    }

    @Override
    public boolean onlyReports() {
      return true;
    }

    @Override
    public Result run(CommandContext context) {
      context.beforeDefinition(name);
      List<Long> row = context.retrying(() -> work.apply(context));
      return new Rows(List.of(BoxedValues.listOf(row.toArray())));
    }
  }
}
