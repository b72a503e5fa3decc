package io.lancejdbc.parser;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that begin, shape and end a transaction. */
public sealed interface TransactionSyntax extends SqlStatement {
  /** The modes that a statement names; null for one that it leaves as it is. */
  record Modes(@Nullable Boolean serializable, @Nullable Boolean readOnly) {
    public static final Modes NONE = new Modes(null, null);
  }

  /** {@code BEGIN} or {@code START TRANSACTION}. */
  record Begin(Modes modes) implements TransactionSyntax {}

  /** {@code SET TRANSACTION}, or {@code SET SESSION CHARACTERISTICS AS TRANSACTION}. */
  record SetModes(Modes modes, boolean forSession) implements TransactionSyntax {}

  /** {@code SET CONSTRAINTS}, with qualified names, or none for {@code ALL}. */
  record SetConstraints(List<List<String>> names, boolean deferred) implements TransactionSyntax {}

  /** {@code COMMIT}. */
  record Commit() implements TransactionSyntax {}

  /** {@code ROLLBACK}. */
  record Rollback() implements TransactionSyntax {}

  /** {@code SAVEPOINT name}. */
  record Savepoint(String name) implements TransactionSyntax {}

  /** {@code ROLLBACK TO name}. */
  record RollbackTo(String name) implements TransactionSyntax {}

  /** {@code RELEASE name}. */
  record Release(String name) implements TransactionSyntax {}
}
