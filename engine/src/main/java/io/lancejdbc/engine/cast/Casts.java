package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds casts, and converts single values by the same rules. */
public final class Casts {
  static final String CAST = "cast";
  static final String TRY_CAST = "try_cast";
  static final String ASSIGN = "assign";

  private Casts() {}

  /** Returns an explicit cast, or the expression itself if it has the type. */
  public static Expression cast(Expression expression, DataType to) {
    return build(CAST, expression, to);
  }

  /** Returns a cast that gives NULL for a value that it cannot convert. */
  public static Expression tryCast(Expression expression, DataType to) {
    return build(TRY_CAST, expression, to);
  }

  /** Returns a cast that {@link Coercion#isImplicit} allows. */
  public static Expression implicit(Expression expression, DataType to) {
    if (!Coercion.isImplicit(expression, to)) {
      throw mismatch(expression, to);
    }
    return cast(expression, to);
  }

  /** Returns the cast of a value that is stored in a column: a long string is an error. */
  public static Expression assign(Expression expression, DataType to) {
    if (!Coercion.isUntypedText(expression) && !Coercion.isAssignable(expression.type(), to)) {
      throw mismatch(expression, to);
    }
    return build(ASSIGN, expression, to);
  }

  public static @Nullable Object castValue(
      @Nullable Object value, DataType from, DataType to, ZoneId zone) {
    return value == null ? null : conversion(from, to, zone, false).apply(value);
  }

  /** Reads a typed literal. A time or timestamp keeps every digit written, up to nine. */
  public static Constant literal(String text, DataType type) {
    DataType exact =
        hasSeconds(type)
            ? withPrecision(type, Math.max(DataType.DEFAULT_SECOND_PRECISION, fractionDigits(text)))
            : type;
    return new Constant(castValue(text, DataType.VARCHAR, exact, ZoneOffset.UTC), exact);
  }

  /** Counts the digits of a second in a temporal text, up to the last of nine that is not zero. */
  public static int fractionDigits(String text) {
    int position = text.indexOf(':') + 1;
    while (position < text.length() && ".,".indexOf(text.charAt(position)) < 0) {
      position++;
    }
    int digits = 0;
    for (int i = 1; i <= DataType.MAX_SECOND_PRECISION && position + i < text.length(); i++) {
      char character = text.charAt(position + i);
      if (character < '0' || character > '9') {
        break;
      }
      digits = character == '0' ? digits : i;
    }
    return digits;
  }

  /** Tells whether a type's precision counts digits of a second. */
  public static boolean hasSeconds(DataType type) {
    return switch (type.kind()) {
      case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> true;
      default -> false;
    };
  }

  public static DataType withPrecision(DataType type, int precision) {
    return new DataType(type.kind(), precision, type.scale(), type.fields());
  }

  static Conversion conversion(DataType from, DataType to, ZoneId zone, boolean assigning) {
    Conversion conversion = new Conversions(zone, assigning).between(from, to);
    if (conversion == null) {
      throw SqlState.CANNOT_CAST.error("Cannot cast " + from + " to " + to + advice(from, to, ""));
    }
    return conversion;
  }

  private static Expression build(String name, Expression expression, DataType to) {
    DataType from = expression.type();
    if (from.equals(to)) {
      return expression;
    }
    Conversion conversion = conversion(from, to, ZoneOffset.UTC, name.equals(ASSIGN));
    Call call = new Call(name, List.of(expression), to, CastKernels::compile);
    if (!(expression instanceof Constant constant)
        || (constant.value() != null
            && from.kind() != TypeKind.NULL
            && (needsZone(from) || needsZone(to)))) {
      return call;
    }
    try {
      return new Constant(conversion.applyNullable(constant.value()), to);
    } catch (QueryException e) {
      // The error belongs to the execution, which raises it only if a row reaches the cast.
      return call;
    }
  }

  private static boolean needsZone(DataType type) {
    for (StructField field : type.fields()) {
      if (needsZone(field.type())) {
        return true;
      }
    }
    return type.kind() == TypeKind.TIMESTAMPTZ;
  }

  private static QueryException mismatch(Expression expression, DataType to) {
    return SqlState.TYPE_MISMATCH.error(
        ExpressionText.of(expression)
            + " has type "
            + expression.type()
            + " where "
            + to
            + " is needed"
            + advice(expression.type(), to, "; add a CAST"));
  }

  private static String advice(DataType from, DataType to, String otherwise) {
    if (from.isList() && to.isList()) {
      return advice(from.element(), to.element(), otherwise);
    }
    return from.kind() == TypeKind.STRUCT
            && to.kind() == TypeKind.STRUCT
            && FieldMatch.forCast(from, to) == null
        ? "; named fields are matched by name, and those of ROW(...) by position"
        : otherwise;
  }
}
