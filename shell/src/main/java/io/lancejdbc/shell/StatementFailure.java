package io.lancejdbc.shell;

import java.sql.SQLException;

/** A failure, with the text of the statement that met it. */
final class StatementFailure extends SQLException {
  private static final long serialVersionUID = 1;

  private final String sql;
  private final int line;

  StatementFailure(SQLException cause, String sql, int line) {
    super(cause.getMessage(), cause.getSQLState(), cause);
    this.sql = sql;
    this.line = line;
  }

  String sql() {
    return sql;
  }

  /** Returns the line of its script on which the statement starts. */
  int line() {
    return line;
  }
}
