package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import org.jspecify.annotations.Nullable;

/**
 * A column that a name can refer to.
 *
 * @param value the column in terms of the node that it belongs to
 * @param hidden whether {@code *} leaves it out
 */
public record Field(
    String name, Expression value, boolean hidden, boolean nullable, @Nullable Source source) {

  /** The stored column that a field shows unchanged. */
  public record Source(TableLocation table, TableColumn column) {}

  Field(String name, Expression value) {
    this(name, value, false, true, null);
  }

  Field named(String changed) {
    return new Field(changed, value, hidden, nullable, source);
  }

  Field at(int position) {
    return new Field(name, new ColumnRef(position, value.type(), name), false, nullable, source);
  }

  Field joined(int offset, boolean padded) {
    return new Field(name, Conditions.shift(value, offset), hidden, nullable || padded, source);
  }
}
