package io.lancejdbc.command;

import io.lancejdbc.parser.TransactionSyntax;

/** A connection's transaction, as SQL controls it. */
public interface TransactionControl {
  /** Begins a transaction. If one is under way, this sets its modes and returns false. */
  boolean begin(TransactionSyntax.Modes modes);

  /** Returns false if there is no transaction. */
  boolean commit();

  /** Returns false if there is no transaction. */
  boolean rollback();

  /** Returns false if there is no transaction. */
  boolean setModes(TransactionSyntax.Modes modes);

  /** Sets the modes of later transactions, and of statements in auto-commit. */
  void setDefaults(TransactionSyntax.Modes modes);

  /** Returns all modes of the open transaction, or else the defaults. */
  TransactionSyntax.Modes modes();

  TransactionSyntax.Modes defaults();

  void setSavepoint(String name);

  void rollbackTo(String savepoint);

  void release(String savepoint);
}
