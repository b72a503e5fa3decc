package io.lancejdbc.hibernate;

import org.hibernate.HibernateException;
import org.hibernate.Version;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Lets Hibernate find the dialect by the name of the database. */
public final class LanceDialectResolver implements DialectResolver {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
    if (!"Lance".equals(info.getDatabaseName())) {
      return null;
    }
    if (Version.getVersionString().startsWith("6.")) {
      throw new HibernateException("Lance needs Hibernate 7.2 or later, which Spring Boot 4 has");
    }
    return new LanceDialect();
  }
}
