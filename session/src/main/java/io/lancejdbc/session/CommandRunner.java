package io.lancejdbc.session;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.transaction.TemporaryDefinitions;
import io.lancejdbc.session.transaction.Transaction;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.table.TableLocks;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command inside the guards that its {@link Effect} calls for: the read-only check, the
 * transaction guard, and the retry after a conflict. No other code applies them.
 */
public final class CommandRunner {
  private static final int MAX_QUERY_ATTEMPTS = 5;

  private final Session session;
  private final Command command;
  private final Effect effect;
  private final boolean locking;
  private StatementCall call;
  private boolean ownTransaction;

  /** The table of a change, once an attempt has found it. */
  private @Nullable TableLocation target;

  private CommandRunner(StatementCall call, Command command, boolean locking) {
    this.locking = locking;
    this.session = call.session();
    this.command = command;
    this.effect = command.effect();
    boolean reads = effect.kind() == Effect.Kind.QUERY || effect.kind() == Effect.Kind.UTILITY;
    this.call = reads ? call : call.changing();
  }

  /** Runs a command under its execution's lock. */
  public static Command.Result run(StatementCall call, Command command) {
    return run(call, command, false);
  }

  /** Does the same for a statement that may have {@code FOR UPDATE} or its like. */
  static Command.Result run(StatementCall call, Command command, boolean locking) {
    return new CommandRunner(call, command, locking).run();
  }

  /** Repeats an attempt that meets a conflict, as long as the failed one has had no effect. */
  public static <T> T retrying(
      Execution execution, BooleanSupplier retryable, Supplier<T> attempt) {
    Retries retries = new Retries(execution.cancellation());
    while (true) {
      try {
        return execution.scoped(attempt);
      } catch (QueryException e) {
        if (!retryable.getAsBoolean()) {
          throw e;
        }
        retries.pauseOrThrow(e);
      }
    }
  }

  private Command.Result run() {
    try {
      command.validate();
      if (effect.namesPath()) {
        call.newNames().checkFileAccess();
      }
      return switch (effect.kind()) {
        case QUERY -> query();
        case UTILITY -> command.run(newScope());
        case CHANGE -> change();
        case TEMPORARY, DEFINITION, DROP, MAINTENANCE -> define();
      };
    } finally {
      if (effect.kind() != Effect.Kind.QUERY) {
        session.transactions().forgetRecent();
      }
    }
  }

  private Command.Result query() {
    if (locking) {
      call.checkWritable();
      return LockingRun.query(call, command);
    }
    return call.transaction() == null ? queryAlone() : command.run(newScope());
  }

  /** Begins anew if a clean-up has removed a version that the query's moment needs. */
  private Command.Result queryAlone() {
    Duration staleness = call.config().maxStaleness();
    for (int attempt = 1; ; attempt++) {
      if (!staleness.isZero()) {
        call = call.in(session.transactions().enterRecent(call.execution(), staleness));
      }
      try {
        return command.run(newScope());
      } catch (QueryException e) {
        if (e.state() != SqlState.CONFLICT || attempt == MAX_QUERY_ATTEMPTS) {
          throw e;
        }
        session.transactions().forgetRecent();
      }
    }
  }

  private Command.Result change() {
    call.checkWritable();
    Transaction transaction = call.transaction();
    if (transaction != null) {
      return changeIn(transaction);
    }
    ownTransaction = locking || session.transactions().defaults().serializable();
    return retrying(call.execution(), effect::retryable, this::attemptInAutoCommit);
  }

  private Command.Result attemptInAutoCommit() {
    if (ownTransaction) {
      return changeInOwnTransaction();
    }
    // After one conflict, the statement locks out this process's other writers, so none starves.
    Optional<Command.Result> result =
        target == null
            ? attemptDirectly()
            : TableLocks.alone(target, call.cancellation(), this::attemptDirectly);
    ownTransaction = result.isEmpty();
    return result.orElseGet(this::changeInOwnTransaction);
  }

  /** Does nothing if the change needs a transaction. */
  private Optional<Command.Result> attemptDirectly() {
    StatementScope scope = newScope();
    Relation table = scope.tables().relation(effect.tables().get(0));
    target = table.location();
    return command.needsTransaction(table) ? Optional.empty() : Optional.of(command.run(scope));
  }

  private Command.Result changeIn(Transaction transaction) {
    return locking
        ? LockingRun.run(call, transaction, this::attemptChange)
        : transaction.atomically(call.cancellation(), this::attemptChange);
  }

  private Command.Result changeInOwnTransaction() {
    Transaction own = session.transactions().newBatch();
    call = call.in(own);
    try {
      Command.Result result = changeIn(own);
      try {
        own.commit(new StatementScope(call).newExecution());
      } catch (RuntimeException | Error e) {
        LockingRun.discard(result);
        throw e;
      }
      return result;
    } finally {
      own.end();
    }
  }

  private Command.Result attemptChange() {
    return command.run(newScope());
  }

  private Command.Result define() {
    call.checkWritable();
    Transaction transaction = call.transaction();
    if (transaction != null) {
      List<LocalObject> temporary =
          effect.tables().stream()
              .map(session.localObjects()::findTemporary)
              .filter(Objects::nonNull)
              .toList();
      boolean onlyTemporary = !temporary.isEmpty() && temporary.size() == effect.tables().size();
      if (effect.tables().isEmpty() && command.isTemporary(newScope())) {
        return command.run(newScope());
      }
      if (effect.kind() == Effect.Kind.TEMPORARY
          || (onlyTemporary && effect.kind() != Effect.Kind.MAINTENANCE)) {
        return defineTemporary(transaction, temporary);
      }
      commitOrRefuse();
    }
    return retrying(call.execution(), effect::retryable, () -> command.run(newScope()));
  }

  private Command.Result defineTemporary(Transaction transaction, List<LocalObject> tables) {
    TemporaryDefinitions definitions =
        new TemporaryDefinitions(session.localObjects(), transaction);
    boolean succeeded = false;
    try {
      StatementScope scope = newScope();
      scope.allow(definitions);
      if (effect.kind() == Effect.Kind.DEFINITION) {
        for (LocalObject table : new LinkedHashSet<>(tables)) {
          definitions.prepare(table.location(), session.opener(), scope.newExecution());
        }
      }
      Command.Result result = command.run(scope);
      succeeded = true;
      return result;
    } finally {
      definitions.finish(succeeded);
    }
  }

  private void commitOrRefuse() {
    if (!call.config().commitsBeforeDefinition()) {
      throw SqlState.REFUSED_IN_TRANSACTION
          .error(effect.statement() + " cannot be rolled back, and so cannot run in a transaction")
          .withRemedy("run it in auto-commit, or set ddl_in_transaction=commit to commit first");
    }
    call = call.in(null);
    new StatementScope(call).session().transactions().commit();
  }

  private StatementScope newScope() {
    StatementScope scope = new StatementScope(call);
    effect.tables().forEach(scope.names()::checkUnambiguous);
    return scope;
  }
}
