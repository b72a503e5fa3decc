package io.lancejdbc.command.show;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.History;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SHOW VERSIONS}: a row for each version of the main line, oldest first. */
record ShowVersions(TableReference table) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return List.of(
        new ResultColumn("version", DataType.BIGINT),
        new ResultColumn("committed_at", DataType.TIMESTAMPTZ),
        new ResultColumn("row_count", DataType.BIGINT),
        new ResultColumn("fragments", DataType.BIGINT),
        new ResultColumn("data_bytes", DataType.BIGINT),
        new ResultColumn("tags", DataType.array(DataType.VARCHAR)));
  }

  @Override
  public Result run(CommandContext context) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (History.Commit commit :
        context.tables().resolve(table).history(context.tables().cancellation()).commits()) {
      rows.add(
          BoxedValues.listOf(
              commit.version(),
              commit.time(),
              commit.rows(),
              commit.fragments(),
              commit.bytes() == 0 && commit.fragments() > 0 ? null : commit.bytes(),
              commit.tags()));
    }
    return new Rows(rows);
  }
}
