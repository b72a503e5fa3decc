package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.History;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code VACUUM}. */
record VacuumTable(TableReference table, @Nullable Duration retain) implements Command {
  private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

  @Override
  public Effect effect() {
    return Effect.maintenance("VACUUM", table);
  }

  @Override
  public List<ResultColumn> columns() {
    return Columns.numbers("versions_removed", "files_removed", "bytes_removed");
  }

  @Override
  public Result run(CommandContext context) {
    Duration retention = Objects.requireNonNullElse(retain, DEFAULT_RETENTION);
    History.Vacuumed done = MaintenanceCommands.history(table, context).vacuum(retention);
    return Columns.row(done.versions(), done.files(), done.bytes());
  }
}
