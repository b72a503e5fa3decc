package io.lancejdbc.spark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Map;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** Makes a connection take values as Spark gives them, and give them as Spark takes them. */
final class SparkValues {
  private SparkValues() {}

  static Connection adapt(Connection connection) {
    return Overlay.on(
        Connection.class,
        connection,
        Map.of(
            "prepareStatement",
            (arguments, original) -> adapt((PreparedStatement) original.call()),
            "createArrayOf",
            (arguments, original) ->
                connection.createArrayOf(
                    elementType((String) arguments[0], (Object[]) arguments[1]),
                    (Object[]) toDriver(arguments[1]))));
  }

  private static PreparedStatement adapt(PreparedStatement statement) {
    return Overlay.on(
        PreparedStatement.class,
        statement,
        Map.of(
            "executeQuery",
            (arguments, original) -> SparkRows.adapt((ResultSet) original.call()),
            "setTimestamp",
            (arguments, original) -> {
              statement.setObject((Integer) arguments[0], toDriver(arguments[1]));
              return null;
            }));
  }

  /**
   * Spark names only the innermost type of nested arrays, so their type is taken from the elements.
   */
  private static String elementType(String named, @Nullable Object[] elements) {
    boolean flat =
        Arrays.stream(elements).anyMatch(each -> each != null && !(each instanceof Object[]));
    return flat ? named : "";
  }

  private static @Nullable Object toDriver(@Nullable Object value) {
    if (value instanceof Object[] elements) {
      return Arrays.stream(elements).map(SparkValues::toDriver).toArray();
    }
    if (value instanceof LocalTimestamp local) {
      return local.toLocalDateTime();
    }
    if (value instanceof Timestamp hybrid) {
      // Spark has moved an early time into the Julian calendar.
      return DateTimeUtils.microsToInstant(DateTimeUtils.fromJavaTimestamp(hybrid));
    }
    return value;
  }
}
