package io.lancejdbc.hibernate;

import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Lets Hibernate find the dialect by the name of the database. */
public final class LanceDialectResolver implements DialectResolver {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
    return "Lance".equals(info.getDatabaseName()) ? new LanceDialect() : null;
  }
}
