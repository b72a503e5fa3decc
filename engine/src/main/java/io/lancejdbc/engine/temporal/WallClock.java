package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.text.Zones;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stored values of a date, time or timestamp type as a calendar and a clock show them.
 */
final class WallClock {
  static final long SECONDS_PER_DAY = 86_400;
  static final long NANOS_PER_SECOND = 1_000_000_000;

  private final DataType type;
  private final ZoneId zone;
  private final @Nullable ZoneRules rules;
  private final long unitsPerSecond;

  WallClock(DataType type, ExecutionContext context) {
    this.type = type;
    zone = context.settings().zone();
    rules = type.kind() == TypeKind.TIMESTAMPTZ ? zone.getRules() : null;
    unitsPerSecond = type.unitsPerSecond();
  }

  /** Returns how many seconds the clock is ahead of UTC: none, unless the values are instants. */
  int offset(long stored) {
    return rules == null
        ? 0
        : rules
            .getOffset(Instant.ofEpochSecond(Math.floorDiv(stored, unitsPerSecond)))
            .getTotalSeconds();
  }

  /** Returns the local time as whole seconds since 1970. */
  long seconds(long stored) {
    return type.kind() == TypeKind.DATE
        ? Math.multiplyExact(stored, SECONDS_PER_DAY)
        : Math.floorDiv(stored, unitsPerSecond) + offset(stored);
  }

  int nanos(long stored) {
    return (int) (Math.floorMod(stored, unitsPerSecond) * (NANOS_PER_SECOND / unitsPerSecond));
  }

  long nanoOfDay(long stored) {
    return Math.floorMod(seconds(stored), SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos(stored);
  }

  long epochDay(long stored) {
    return type.kind() == TypeKind.DATE ? stored : Math.floorDiv(seconds(stored), SECONDS_PER_DAY);
  }

  LocalDate date(long stored) {
    return LocalDate.ofEpochDay(epochDay(stored));
  }

  LocalDateTime dateTime(long stored) {
    return LocalDateTime.ofEpochSecond(seconds(stored), nanos(stored), ZoneOffset.UTC);
  }

  /** Returns the stored value of a local date and time. */
  long store(LocalDateTime local) {
    if (type.kind() == TypeKind.DATE) {
      return Math.toIntExact(local.toLocalDate().toEpochDay());
    }
    return LongValues.unbox(type, rules == null ? local : Zones.instant(local, zone));
  }

  /** Returns the stored value of the first moment of a day, though its midnight may occur twice. */
  long startOf(LocalDate day) {
    return rules == null
        ? store(day.atStartOfDay())
        : LongValues.unbox(type, day.atStartOfDay(zone).toInstant());
  }

  /** Adds days and months on the calendar, and smaller units as elapsed time. A TIME wraps. */
  long plus(long stored, long amount, DateUnit unit) {
    if (amount == 0) {
      return stored;
    }
    if (unit.months > 0) {
      return store(dateTime(stored).plusMonths(Math.multiplyExact(amount, unit.months)));
    }
    if (unit.isCalendar() && type.kind() != TypeKind.TIME) {
      return store(
          dateTime(stored).plusDays(Math.multiplyExact(amount, unit.nanos / DateUnit.DAY.nanos)));
    }
    long shift = Math.multiplyExact(amount, unit.nanos / (NANOS_PER_SECOND / unitsPerSecond));
    long sum = Math.addExact(stored, shift);
    return type.kind() == TypeKind.TIME
        ? Math.floorMod(sum, SECONDS_PER_DAY * unitsPerSecond)
        : sum;
  }
}
