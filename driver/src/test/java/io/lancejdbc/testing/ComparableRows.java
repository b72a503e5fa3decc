package io.lancejdbc.testing;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A result in a form that is the same for any driver. Exact numbers must be equal. A floating-point
 * number may differ in its last digits, or by the rounding of a decimal that it is compared with.
 */
public record ComparableRows(String sql, List<List<Object>> rows) {
  private static final double DOUBLE_TOLERANCE = 1e-9;
  private static final double FLOAT_TOLERANCE = 1e-6;
  private static final int QUOTIENT_SCALE = 6;

  public static ComparableRows read(Connection connection, String sql, Object... arguments)
      throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet result = Sql.bind(statement, arguments).executeQuery()) {
      ResultSetMetaData columns = result.getMetaData();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          row.add(
              normalize(
                  switch (columns.getColumnType(i)) {
                    case Types.TIMESTAMP -> result.getObject(i, LocalDateTime.class);
                    case Types.DATE -> result.getObject(i, LocalDate.class);
                    case Types.TIME -> result.getObject(i, LocalTime.class);
                    default -> result.getObject(i);
                  }));
        }
        rows.add(row);
      }
    } catch (SQLException e) {
      throw new SQLException(e.getMessage() + "\nin " + sql, e.getSQLState(), e);
    }
    return new ComparableRows(sql, rows);
  }

  public void assertSame(ComparableRows expected, boolean ordered) {
    List<List<Object>> missing = new LinkedList<>(ordered ? expected.rows : sorted(expected.rows));
    for (List<Object> row : ordered ? rows : sorted(rows)) {
      if (!removeMatch(missing, row, ordered)) {
        throw mismatch(
            "unexpected row "
                + row
                + (missing.isEmpty() ? "" : " where DuckDB has " + missing.get(0)),
            expected);
      }
    }
    if (!missing.isEmpty()) {
      throw mismatch("missing row " + missing.get(0), expected);
    }
  }

  private AssertionError mismatch(String what, ComparableRows expected) {
    return new AssertionError(
        sql
            + "\n"
            + what
            + "\n("
            + rows.size()
            + " rows; DuckDB has "
            + expected.rows.size()
            + ")");
  }

  private static boolean removeMatch(
      List<List<Object>> candidates, List<Object> row, boolean firstOnly) {
    for (Iterator<List<Object>> each = candidates.iterator(); each.hasNext(); ) {
      if (same(row, each.next())) {
        each.remove();
        return true;
      }
      if (firstOnly) {
        break;
      }
    }
    return false;
  }

  /**
   * Brings rows that match close together, so that the search for a match is short. Adding zero
   * gives both zeros one sign.
   */
  private static List<List<Object>> sorted(List<List<Object>> rows) {
    return rows.stream()
        .map(
            row ->
                Map.entry(
                    Lists.transform(
                            row, value -> value instanceof Number n ? n.floatValue() + 0f : value)
                        .toString(),
                    row))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static boolean same(Object left, Object right) {
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.compareTo(b) == 0;
    }
    if (left instanceof Number a && right instanceof Number b) {
      double difference = Math.abs(a.doubleValue() - b.doubleValue());
      return Double.compare(a.doubleValue(), b.doubleValue()) == 0
          || (Double.isFinite(difference) && difference <= Math.max(tolerance(a), tolerance(b)));
    }
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
    }
    return Objects.equals(left, right);
  }

  private static double tolerance(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal.scale() >= QUOTIENT_SCALE ? decimal.ulp().doubleValue() : 0;
    }
    return (number instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE)
        * Math.max(1, Math.abs(number.doubleValue()));
  }

  private static Object normalize(Object value) throws SQLException {
    if (value == null
        || value instanceof Double
        || value instanceof Float
        || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Number) {
      return new BigDecimal(value.toString());
    }
    if (value instanceof Array array) {
      return normalize(array.getArray());
    }
    if (value instanceof Struct struct) {
      return normalize(struct.getAttributes());
    }
    if (value instanceof Map<?, ?> map) {
      return normalize(
          map.entrySet().stream()
              .sorted(Comparator.comparing(entry -> String.valueOf(entry.getKey())))
              .map(entry -> new Object[] {entry.getKey(), entry.getValue()})
              .toArray());
    }
    if (value instanceof Object[] elements) {
      List<Object> list = new ArrayList<>();
      for (Object element : elements) {
        list.add(normalize(element));
      }
      return list;
    }
    if (value instanceof Blob blob) {
      return normalize(blob.getBytes(1, (int) blob.length()));
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime().toString();
    }
    if (value instanceof Time time) {
      return time.toLocalTime().toString();
    }
    return (value instanceof OffsetDateTime zoned ? zoned.toInstant() : value).toString();
  }
}
