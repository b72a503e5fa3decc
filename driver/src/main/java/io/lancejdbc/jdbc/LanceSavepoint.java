package io.lancejdbc.jdbc;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.session.transaction.Savepoint;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A savepoint as JDBC shows it: with a name or with an id. */
record LanceSavepoint(Savepoint point) implements java.sql.Savepoint {
  static Savepoint unwrap(java.sql.@Nullable Savepoint savepoint) throws SQLException {
    if (SqlExceptions.checkNotNull("savepoint", savepoint) instanceof LanceSavepoint own) {
      return own.point;
    }
    throw SqlExceptions.of(SqlState.NO_SUCH_SAVEPOINT, "The savepoint is another driver's");
  }

  @Override
  public int getSavepointId() throws SQLException {
    if (point.name() != null) {
      throw SqlExceptions.of(SqlState.WRONG_OBJECT_TYPE, "A named savepoint has no id");
    }
    return point.id();
  }

  @Override
  public String getSavepointName() throws SQLException {
    String name = point.name();
    if (name == null) {
      throw SqlExceptions.of(SqlState.WRONG_OBJECT_TYPE, "The savepoint has no name");
    }
    return name;
  }
}
