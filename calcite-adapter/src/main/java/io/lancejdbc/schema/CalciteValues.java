package io.lancejdbc.schema;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Converts boxed values to the classes that Calcite's generated code expects of {@link
 * CalciteTypes}.
 */
final class CalciteValues {

  private final boolean truncateTimes;

  CalciteValues(boolean truncateTimes) {
    this.truncateTimes = truncateTimes;
  }

  @Nullable Object of(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case NULL, BOOLEAN, BIGINT, DOUBLE, DECIMAL, VARCHAR, JSON, OTHER -> value;
      case TINYINT -> ((Long) value).byteValue();
      case SMALLINT -> ((Long) value).shortValue();
      case INTEGER -> ((Long) value).intValue();
      case REAL -> ((Double) value).floatValue();
      case VARBINARY -> new ByteString((byte[]) value);
      case BLOB -> new ByteString(((BlobValue) value).readAll());
      case DATE -> Math.toIntExact(((LocalDate) value).toEpochDay());
      case TIME -> (int) millis(Instant.EPOCH.plusNanos(((LocalTime) value).toNanoOfDay()), value);
      case TIMESTAMP -> millis(((LocalDateTime) value).toInstant(ZoneOffset.UTC), value);
      case TIMESTAMPTZ -> millis((Instant) value, value);
      case UUID, INTERVAL, INTERVAL_MONTHS -> ValueText.format(value, type, ZoneOffset.UTC);
      case ARRAY, VECTOR -> list((List<?>) value, type.element());
      case STRUCT -> struct((List<?>) value, type);
      case MAP -> map((List<?>) value, type);
    };
  }

  private long millis(Instant instant, Object shown) {
    if (!truncateTimes && !instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
      throw SqlState.DATETIME_OVERFLOW.error(
          "Calcite keeps only milliseconds and would change "
              + shown
              + "; connect with jdbc:lance:, or allow it with the operand truncate_times");
    }
    return instant.toEpochMilli();
  }

  private List<@Nullable Object> list(List<?> elements, DataType elementType) {
    List<@Nullable Object> converted = new ArrayList<>(elements.size());
    elements.forEach(element -> converted.add(of(element, elementType)));
    return converted;
  }

  private @Nullable Object[] struct(List<?> fields, DataType type) {
    @Nullable Object[] converted = new Object[fields.size()];
    for (int i = 0; i < converted.length; i++) {
      converted[i] = of(fields.get(i), type.fields().get(i).type());
    }
    return converted;
  }

  private Map<@Nullable Object, @Nullable Object> map(List<?> entries, DataType type) {
    Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
    for (Object entry : entries) {
      @Nullable Object[] pair = struct((List<?>) entry, type);
      converted.put(pair[0], pair[1]);
    }
    return converted;
  }
}
