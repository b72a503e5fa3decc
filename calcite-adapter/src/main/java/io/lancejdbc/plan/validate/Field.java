package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column that a name can refer to.
 *
 * @param value the column in terms of the node that it belongs to
 * @param hidden whether {@code *} leaves it out
 */
public record Field(
    String name, Expression value, boolean hidden, boolean nullable, @Nullable Source source) {

  private static final Source GONE =
      new Source(
          new TableLocation("", "", "", Map.of()), new TableColumn("", DataType.NULL, true, null));

  /** The stored column that a field shows unchanged. */
  public record Source(TableLocation table, TableColumn column) {}

  Field(String name, Expression value) {
    this(name, value, false, true, null);
  }

  /** Stands for a column that a view knew and that is gone, so that no other takes its name. */
  static Field missing(String name) {
    return new Field(name, Constant.NULL, false, true, GONE);
  }

  /** Fails if this is {@link #missing}. */
  void checkPresent() {
    if (GONE.equals(source)) {
      throw SqlState.NO_SUCH_COLUMN
          .error("Column " + SqlText.name(name) + " no longer exists")
          .about(name)
          .withRemedy("create the view again");
    }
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
