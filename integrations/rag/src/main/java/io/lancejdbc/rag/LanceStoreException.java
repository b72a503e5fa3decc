package io.lancejdbc.rag;

import java.sql.SQLException;

/** The failure of a store's SQL, for interfaces that have no checked exceptions. */
public final class LanceStoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String sqlState;

  LanceStoreException(SQLException cause) {
    super(cause.getMessage(), cause);
    sqlState = String.valueOf(cause.getSQLState());
  }

  public String getSqlState() {
    return sqlState;
  }
}
