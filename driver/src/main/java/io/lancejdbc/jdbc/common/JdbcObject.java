package io.lancejdbc.jdbc.common;

import io.lancejdbc.engine.error.SqlState;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JDBC object that wraps itself, and its companions. */
public abstract class JdbcObject implements Wrapper {
  protected JdbcObject() {}

  /** Returns the objects that offer further APIs for this one. */
  protected Stream<Object> companions() {
    return Stream.empty();
  }

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlExceptions.of(
          SqlState.INVALID_ARGUMENT, getClass().getSimpleName() + " does not wrap " + type);
    }
    return type.cast(
        type.isInstance(this)
            ? this
            : companions().filter(type::isInstance).findFirst().orElseThrow());
  }

  @Override
  public final boolean isWrapperFor(@Nullable Class<?> type) {
    return type != null && (type.isInstance(this) || companions().anyMatch(type::isInstance));
  }
}
