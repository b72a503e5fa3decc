package io.lancejdbc.spring;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.AbstractFallbackSQLExceptionTranslator;

/** Makes a refused row lock a concurrency failure, where Spring would leave it uncategorized. */
final class LockFailures implements BeanPostProcessor {
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof JdbcTemplate template
        && template.getExceptionTranslator()
            instanceof AbstractFallbackSQLExceptionTranslator translator
        && translator.getCustomTranslator() == null) {
      translator.setCustomTranslator(LockFailures::translate);
    }
    return bean;
  }

  private static @Nullable DataAccessException translate(
      String task, @Nullable String sql, SQLException failure) {
    return "55P03".equals(failure.getSQLState())
        ? new CannotAcquireLockException(task + "; " + failure.getMessage(), failure)
        : null;
  }
}
