package io.lancejdbc.spring;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.springframework.core.convert.converter.Converter;
import org.springframework.data.convert.ReadingConverter;
import org.springframework.data.jdbc.core.dialect.JdbcPostgresDialect;

/** PostgreSQL's dialect of Spring Data JDBC, for a driver whose instants have an offset. */
final class LanceJdbcDialect extends JdbcPostgresDialect {
  @Override
  public Collection<Object> getConverters() {
    List<Object> converters = new ArrayList<>(super.getConverters());
    converters.add(new ToInstant());
    return converters;
  }

  @ReadingConverter
  private static final class ToInstant implements Converter<OffsetDateTime, Instant> {
    @Override
    public Instant convert(OffsetDateTime time) {
      return time.toInstant();
    }
  }
}
