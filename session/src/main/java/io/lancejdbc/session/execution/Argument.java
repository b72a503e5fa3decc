package io.lancejdbc.session.execution;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of one parameter, boxed as {@link TypeKind} describes.
 *
 * @param instant the other reading of a {@code java.sql.Timestamp}, which is both a local time and
 *     an instant; it is used where the statement expects a TIMESTAMPTZ
 */
public record Argument(@Nullable Object value, DataType type, @Nullable Instant instant) {
  /** A NULL of whichever type the statement expects. */
  public static final Argument NULL = new Argument(null, DataType.NULL);

  public Argument(@Nullable Object value, DataType type) {
    this(value, type, null);
  }

  /** Returns this argument's reading for a place where the statement expects the type. */
  public Argument readAs(DataType expected) {
    return instant != null && expected.kind() == TypeKind.TIMESTAMPTZ
        ? new Argument(instant, DataType.timestampTz(type.precision()))
        : this;
  }

  /** Returns the values of arguments, cast to the types of their parameters. */
  public static List<@Nullable Object> valuesAs(
      List<Argument> arguments, List<DataType> types, ZoneId zone) {
    List<@Nullable Object> values = new ArrayList<>(arguments.size());
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      DataType type = types.get(i);
      boolean fits = argument.value() == null || argument.type().equals(type);
      try {
        values.add(
            fits
                ? argument.value()
                : Casts.castValue(argument.value(), argument.type(), type, zone));
      } catch (QueryException e) {
        throw e.prefixed("Parameter " + (i + 1) + ": ");
      }
    }
    return values;
  }
}
