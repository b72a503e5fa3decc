package io.lancejdbc.jdbc.result;

import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.execution.Cursor;
import java.sql.ResultSet;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Result sets over rows that are already in memory. */
public final class ResultSets {
  private ResultSets() {}

  /** Returns a result set without a statement. Values are boxed as {@link TypeKind} describes. */
  public static ResultSet of(
      List<ResultColumn> columns,
      List<? extends List<? extends @Nullable Object>> rows,
      ZoneId zone) {
    return of(Cursor.of(columns, rows, zone));
  }

  public static ResultSet of(Cursor cursor) {
    return new LanceResultSet(cursor, null, 0, () -> {});
  }
}
