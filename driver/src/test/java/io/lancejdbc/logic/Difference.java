package io.lancejdbc.logic;

import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;

/** What SQLite accepts and the driver refuses on purpose. */
enum Difference {
  UNGROUPED_COLUMN(
      "42803", "Column \\S+ must be in GROUP BY", duckDbSays("must appear in the GROUP BY clause")),
  DIVISION_BY_ZERO("22012", "Division by zero", duckDbSays("a zero divisor")),
  PLUS_BEFORE_TEXT("42883", "The sign \\+ does not accept VARCHAR", duckDbSays("'+(VARCHAR)'")),
  TEXT_IS_NO_INTEGER("22018", "Cannot read 'hello' as INTEGER", written("SELECT 'hello' .*")),
  BYTES_ARE_NO_INTEGER("42804", "IN cannot mix VARBINARY and INTEGER", written("SELECT x'.*")),
  NO_TRIGGERS("42601", "Syntax error at TRIGGER", written("(CREATE|DROP) TRIGGER .*"));

  /** Confirms the cause without taking the driver's word for it. */
  private interface Proof {
    boolean holdsFor(String sql, SecondOpinion duckDb) throws SQLException;
  }

  private final String state;
  private final Pattern message;
  private final Proof proof;

  Difference(String state, String message, Proof proof) {
    this.state = state;
    this.message = Pattern.compile(message);
    this.proof = proof;
  }

  static Optional<Difference> explaining(String sql, SQLException refusal, SecondOpinion duckDb)
      throws SQLException {
    for (Difference difference : values()) {
      if (difference.state.equals(refusal.getSQLState())
          && difference.message.matcher(refusal.getMessage()).lookingAt()
          && difference.proof.holdsFor(sql, duckDb)) {
        return Optional.of(difference);
      }
    }
    return Optional.empty();
  }

  private static Proof duckDbSays(String objection) {
    return (sql, duckDb) -> duckDb.objectionTo(sql).contains(objection);
  }

  private static Proof written(String pattern) {
    return (sql, duckDb) -> sql.matches(pattern);
  }
}
