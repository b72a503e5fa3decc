package io.lancejdbc.storage;

/** A rule for the rows of a table. */
public interface Constraint {
  /** What follows {@code ON DELETE} or {@code ON UPDATE}. */
  enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT
  }
}
