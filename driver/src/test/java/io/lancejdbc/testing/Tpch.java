package io.lancejdbc.testing;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** The tables of TPC-H, from the generator library. Money is DECIMAL(15,2). */
public final class Tpch {
  private Tpch() {}

  public static void load(DuckDbOracle oracle, double scale) throws SQLException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      generate(oracle.duckDb().unwrap(DuckDBConnection.class), table, scale);
      oracle.copy(table.getTableName());
    }
  }

  private static <E extends TpchEntity> void generate(
      DuckDBConnection duckDb, TpchTable<E> table, double scale) throws SQLException {
    String columns =
        table.getColumns().stream()
            .map(column -> column.getColumnName() + " " + type(column))
            .collect(Collectors.joining(", "));
    Sql.execute(duckDb, "CREATE TABLE " + table.getTableName() + " (" + columns + ")");
    try (DuckDBAppender appender = duckDb.createAppender(table.getTableName())) {
      for (E row : table.createGenerator(scale, 1, 1)) {
        appender.beginRow();
        for (TpchColumn<E> column : table.getColumns()) {
          switch (column.getType().getBase()) {
            case IDENTIFIER -> appender.append(column.getIdentifier(row));
            case INTEGER -> appender.append(column.getInteger(row));
            case DATE -> appender.append(LocalDate.ofEpochDay(column.getDate(row)));
            case DOUBLE ->
                appender.append(BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2));
            case VARCHAR -> appender.append(column.getString(row));
          }
        }
        appender.endRow();
      }
    }
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DATE -> "DATE";
      case DOUBLE -> "DECIMAL(15,2)";
      case VARCHAR -> "VARCHAR";
    };
  }
}
