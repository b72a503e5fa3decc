package io.lancejdbc.spark;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/**
 * Carries a time without a zone through Spark, which passes only a {@link Timestamp}. A plain one
 * cannot hold a time that the JVM's zone skips.
 */
final class LocalTimestamp extends Timestamp {
  private static final long serialVersionUID = 1;

  LocalTimestamp(LocalDateTime time) {
    super(time.toInstant(ZoneOffset.UTC).toEpochMilli());
    setNanos(time.get(ChronoField.NANO_OF_SECOND));
  }

  @Override
  public LocalDateTime toLocalDateTime() {
    return LocalDateTime.ofInstant(toInstant(), ZoneOffset.UTC);
  }
}
