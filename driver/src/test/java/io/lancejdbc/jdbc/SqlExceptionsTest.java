package io.lancejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import org.junit.jupiter.api.Test;

class SqlExceptionsTest {
  @Test
  void givesEveryThrowableAState() {
    assertThat(state(new RuntimeException(new StackOverflowError()))).isEqualTo("54001");
    assertThat(state(new OutOfMemoryError())).isEqualTo("53200");
    assertThat(state(new AssertionError("broken"))).isEqualTo("XX000");
    assertThat(state(new IllegalStateException(SqlState.NO_SUCH_TABLE.error("t"))))
        .isEqualTo("42P01");
  }

  @Test
  void usesTheStandardSubclasses() {
    assertThat(translated(SqlState.DIVISION_BY_ZERO)).isEqualTo(SQLDataException.class);
    assertThat(translated(SqlState.SYNTAX_ERROR)).isEqualTo(SQLSyntaxErrorException.class);
    assertThat(translated(SqlState.DUPLICATE_KEY))
        .isEqualTo(SQLIntegrityConstraintViolationException.class);
    assertThat(translated(SqlState.NOT_AUTHENTICATED))
        .isEqualTo(SQLInvalidAuthorizationSpecException.class);
    assertThat(translated(SqlState.CONFLICT)).isEqualTo(SQLTransactionRollbackException.class);
    assertThat(translated(SqlState.COMMIT_OUTCOME_UNKNOWN)).isEqualTo(SQLException.class);
  }

  private static String state(Throwable failure) {
    return SqlExceptions.translate(failure).getSQLState();
  }

  private static Class<?> translated(SqlState state) {
    return SqlExceptions.translate(state.error("message")).getClass();
  }
}
