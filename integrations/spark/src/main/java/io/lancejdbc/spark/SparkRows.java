package io.lancejdbc.spark;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** Gives times, intervals and arrays in the only classes that Spark's getters accept. */
final class SparkRows {
  private static final int ELEMENT_COLUMN = 2;

  private static final Set<Integer> PLAIN_ELEMENTS =
      Set.of(Types.BOOLEAN, Types.INTEGER, Types.BIGINT, Types.REAL, Types.DOUBLE, Types.VARCHAR);

  private static final Set<Integer> CONVERTED_COLUMNS =
      Set.of(Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE, Types.ARRAY, Types.OTHER);

  private SparkRows() {}

  static ResultSet adapt(ResultSet rows) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    int[] types = new int[columns.getColumnCount() + 1];
    boolean[] intervals = new boolean[types.length];
    boolean converts = false;
    for (int column = 1; column < types.length; column++) {
      types[column] = columns.getColumnType(column);
      intervals[column] = columns.getColumnTypeName(column).equals("INTERVAL");
      converts |= CONVERTED_COLUMNS.contains(types[column]);
    }
    if (!converts) {
      return rows;
    }
    return Overlay.on(
        ResultSet.class,
        rows,
        Map.of(
            "getTimestamp",
            (arguments, original) ->
                arguments[0] instanceof Integer column
                    ? timestamp(rows, column, types[column])
                    : original.call(),
            "getString",
            (arguments, original) ->
                arguments[0] instanceof Integer column && intervals[column]
                    ? interval(rows, column)
                    : original.call(),
            "getArray",
            (arguments, original) -> adapt((Array) original.call())));
  }

  private static @Nullable Array adapt(@Nullable Array array) throws SQLException {
    return array == null || PLAIN_ELEMENTS.contains(array.getBaseType())
        ? array
        : Overlay.on(
            Array.class, array, Map.of("getArray", (arguments, original) -> elements(array)));
  }

  private static @Nullable Object elements(@Nullable Array array) throws SQLException {
    if (array == null) {
      return null;
    }
    int type = array.getBaseType();
    if (PLAIN_ELEMENTS.contains(type)) {
      return array.getArray();
    }
    List<@Nullable Object> elements = new ArrayList<>();
    try (ResultSet rows = array.getResultSet()) {
      while (rows.next()) {
        elements.add(element(rows, type));
      }
    }
    return elements.toArray();
  }

  private static @Nullable Object element(ResultSet rows, int type) throws SQLException {
    return switch (type) {
      case Types.ARRAY -> elements(rows.getArray(ELEMENT_COLUMN));
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> timestamp(rows, ELEMENT_COLUMN, type);
      case Types.TINYINT -> rows.getObject(ELEMENT_COLUMN, Byte.class);
      case Types.SMALLINT -> rows.getObject(ELEMENT_COLUMN, Short.class);
      case Types.DATE, Types.DECIMAL, Types.VARBINARY -> rows.getObject(ELEMENT_COLUMN);
      default -> rows.getString(ELEMENT_COLUMN);
    };
  }

  private static @Nullable Object timestamp(ResultSet rows, int column, int type)
      throws SQLException {
    if (type == Types.TIMESTAMP) {
      LocalDateTime local = rows.getObject(column, LocalDateTime.class);
      return local == null ? null : new LocalTimestamp(local);
    }
    Instant instant = rows.getObject(column, Instant.class);
    // Spark expects an early time in the Julian calendar.
    return instant == null
        ? null
        : DateTimeUtils.toJavaTimestamp(DateTimeUtils.instantToMicros(instant));
  }

  private static @Nullable String interval(ResultSet rows, int column) throws SQLException {
    Duration duration = rows.getObject(column, Duration.class);
    return duration == null ? null : duration.toString();
  }
}
