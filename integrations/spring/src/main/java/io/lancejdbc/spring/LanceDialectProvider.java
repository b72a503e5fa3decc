package io.lancejdbc.spring;

import java.sql.Connection;
import java.util.Optional;
import org.springframework.data.jdbc.core.dialect.DialectResolver;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.jdbc.core.JdbcOperations;

/** Lets Spring Data JDBC find its dialect by the name of the database. */
public final class LanceDialectProvider implements DialectResolver.JdbcDialectProvider {
  @Override
  public Optional<Dialect> getDialect(JdbcOperations jdbc) {
    String name = jdbc.execute((Connection open) -> open.getMetaData().getDatabaseProductName());
    return "Lance".equals(name) ? Optional.of(new LanceJdbcDialect()) : Optional.empty();
  }
}
