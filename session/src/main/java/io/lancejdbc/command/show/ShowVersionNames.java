package io.lancejdbc.command.show;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SHOW TAGS} and {@code SHOW BRANCHES}. */
record ShowVersionNames(TableReference table, VersionNames.Kind kind) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    List<ResultColumn> columns = new ArrayList<>();
    columns.add(new ResultColumn("name", DataType.VARCHAR));
    columns.add(new ResultColumn("version", DataType.BIGINT));
    if (kind == VersionNames.Kind.TAG) {
      columns.add(new ResultColumn("branch", DataType.VARCHAR));
    } else {
      columns.add(new ResultColumn("parent_branch", DataType.VARCHAR));
      columns.add(new ResultColumn("parent_version", DataType.BIGINT));
    }
    columns.add(new ResultColumn("created_at", DataType.TIMESTAMPTZ));
    return columns;
  }

  @Override
  public Result run(CommandContext context) {
    return context
        .tables()
        .resolve(table)
        .history(context.tables().cancellation())
        .readNames(
            names -> new Rows(names.list(kind).stream().map(entry -> row(entry, names)).toList()));
  }

  private List<@Nullable Object> row(VersionNames.Entry entry, VersionNames names) {
    long version = names.version(entry).number();
    VersionId target = entry.target();
    Instant created =
        entry.created() == null ? null : entry.created().truncatedTo(ChronoUnit.MICROS);
    return kind == VersionNames.Kind.TAG
        ? BoxedValues.listOf(entry.name(), version, target.branchName(), created)
        : BoxedValues.listOf(entry.name(), version, target.branchName(), target.number(), created);
  }
}
