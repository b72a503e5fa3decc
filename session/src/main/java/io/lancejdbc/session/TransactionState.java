package io.lancejdbc.session;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.TransactionControl;
import io.lancejdbc.parser.TransactionSyntax.Modes;
import io.lancejdbc.session.transaction.Characteristics;
import io.lancejdbc.session.transaction.Savepoints;
import io.lancejdbc.session.transaction.Transactions;

/** Controls a session's transaction on behalf of one statement. */
record TransactionState(Transactions transactions, StatementCall call, CommandContext context)
    implements TransactionControl {
  @Override
  public boolean begin(Modes modes) {
    return transactions.begin(modes);
  }

  @Override
  public boolean commit() {
    return transactions.commit(context.newExecution());
  }

  @Override
  public boolean rollback() {
    return transactions.rollback();
  }

  @Override
  public boolean setModes(Modes modes) {
    return transactions.setModes(modes);
  }

  @Override
  public void setDefaults(Modes modes) {
    transactions.setDefaults(modes);
  }

  @Override
  public Modes modes() {
    Characteristics current = transactions.current();
    return new Modes(current.serializable(), current.readOnly() || call.session().isReadOnly());
  }

  @Override
  public Modes defaults() {
    Characteristics defaults = transactions.defaults();
    return new Modes(defaults.serializable(), defaults.readOnly());
  }

  @Override
  public void setSavepoint(String name) {
    transactions.savepoints().set(name, call.cancellation());
  }

  @Override
  public void rollbackTo(String savepoint) {
    Savepoints savepoints = transactions.savepoints();
    savepoints.rollbackTo(savepoints.named(savepoint), call.cancellation());
  }

  @Override
  public void release(String savepoint) {
    Savepoints savepoints = transactions.savepoints();
    savepoints.release(savepoints.named(savepoint));
  }
}
