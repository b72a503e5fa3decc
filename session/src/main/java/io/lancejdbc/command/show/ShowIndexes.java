package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code SHOW INDEXES}. */
record ShowIndexes(TableReference table) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    List<ResultColumn> columns =
        new ArrayList<>(Columns.text("index_name", "method", "column_name", "metric"));
    columns.add(new ResultColumn("indexed_rows", DataType.BIGINT));
    columns.add(new ResultColumn("unindexed_rows", DataType.BIGINT));
    return columns;
  }

  @Override
  public Result run(CommandContext context) {
    if (!(context.tables().relation(table) instanceof Table snapshot)) {
      return new Rows(List.of());
    }
    Indexes indexes = new Indexes(snapshot, context.newExecution());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (IndexState index : indexes.list()) {
      Metric metric = indexes.metric(index);
      long unindexed = indexes.unindexedRows(index);
      rows.add(
          BoxedValues.listOf(
              index.name(),
              index.method(),
              String.join(".", index.path()),
              metric == null ? null : metric.name().toLowerCase(Locale.ROOT),
              snapshot.rowCount() - unindexed,
              unindexed));
    }
    return new Rows(rows);
  }
}
