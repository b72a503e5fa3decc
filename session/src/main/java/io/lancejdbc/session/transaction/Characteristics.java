package io.lancejdbc.session.transaction;

import io.lancejdbc.parser.TransactionSyntax;
import java.util.Objects;

/** The isolation level and the access mode of a transaction. */
public record Characteristics(boolean serializable, boolean readOnly) {
  static final Characteristics DEFAULT = new Characteristics(false, false);

  Characteristics with(TransactionSyntax.Modes modes) {
    return new Characteristics(
        Objects.requireNonNullElse(modes.serializable(), serializable),
        Objects.requireNonNullElse(modes.readOnly(), readOnly));
  }
}
