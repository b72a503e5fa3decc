package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rules for implicit casts and common types. */
public final class Coercion {
  private Coercion() {}

  /** Tells whether an expression is a string literal or parameter, which adapts to any type. */
  public static boolean isUntypedText(Expression expression) {
    return expression.type().kind() == TypeKind.VARCHAR
        && (expression instanceof Constant
            || (expression instanceof Parameter value && !value.outer()));
  }

  public static boolean isDateOrTimestamp(DataType type) {
    return type.kind() == TypeKind.DATE
        || type.kind() == TypeKind.TIMESTAMP
        || type.kind() == TypeKind.TIMESTAMPTZ;
  }

  /** Tells whether a type's values are strings, and may be used as VARCHAR. */
  public static boolean isText(DataType type) {
    return type.kind() == TypeKind.VARCHAR
        || type.kind() == TypeKind.JSON
        || type.kind() == TypeKind.OTHER;
  }

  /** Tells whether {@link Casts#implicit} accepts this conversion. */
  public static boolean isImplicit(Expression expression, DataType to) {
    return (isUntypedText(expression) && to.kind() != TypeKind.NULL)
        || isImplicit(expression.type(), to);
  }

  /** Returns the type to which all the expressions cast implicitly. */
  public static DataType commonType(String construct, List<Expression> expressions) {
    return commonType(construct, expressions, false);
  }

  /** As {@link #comparisonType(DataType, DataType)}, for any number of expressions. */
  public static DataType comparisonType(String construct, List<Expression> expressions) {
    return commonType(construct, expressions, true);
  }

  private static DataType commonType(
      String construct, List<Expression> expressions, boolean compared) {
    DataType anchor = DataType.NULL;
    for (Expression expression : expressions) {
      anchor =
          isUntypedText(expression) || isRandomUuid(expression)
              ? anchor
              : unite(construct, anchor, expression.type(), compared);
    }
    DataType common = anchor;
    for (Expression expression : expressions) {
      if (isUntypedText(expression)) {
        DataType beside =
            compared || !spellsNoUuid(expression, anchor)
                ? UntypedText.typeBeside(expression, anchor)
                : expression.type();
        common = unite(construct, common, beside, compared);
      } else if (isRandomUuid(expression)) {
        common = unite(construct, common, expression.type(), compared);
      }
    }
    return common;
  }

  /**
   * A random UUID does not make the text beside it one, so {@code coalesce(?, uuid())} takes any.
   */
  private static boolean isRandomUuid(Expression expression) {
    return Expressions.isCall(expression, "uuid");
  }

  private static boolean spellsNoUuid(Expression text, DataType sibling) {
    return sibling.kind() == TypeKind.UUID
        && text instanceof Constant constant
        && constant.value() instanceof String written
        && UuidText.tryParse(written) == null;
  }

  /** Returns the narrowest type that two types cast to implicitly, if there is one. */
  public static @Nullable DataType commonType(DataType a, DataType b) {
    return commonType(a, b, false);
  }

  /**
   * As {@link #commonType(DataType, DataType)}, but structs whose fields differ get them in
   * alphabetical order, so that the order of two values does not depend on which comes first.
   */
  public static @Nullable DataType comparisonType(DataType a, DataType b) {
    return commonType(a, b, true);
  }

  private static @Nullable DataType commonType(DataType a, DataType b, boolean compared) {
    if (a.equals(b) || b.kind() == TypeKind.NULL) {
      return a;
    }
    if (a.kind() == TypeKind.NULL) {
      return b;
    }
    DataType later = a.kind().compareTo(b.kind()) >= 0 ? a : b;
    int precision = Math.max(a.precision(), b.precision());
    if (a.isNumeric() && b.isNumeric()) {
      if (a.isFloating() || b.isFloating()) {
        return a.equals(DataType.DOUBLE) || b.equals(DataType.DOUBLE)
            ? DataType.DOUBLE
            : DataType.REAL;
      }
      int digits = Math.max(Numbers.integerDigits(a), Numbers.integerDigits(b));
      return later.isInteger() ? later : Decimals.aligned(digits, a, b);
    }
    if (isText(a) && isText(b)) {
      return DataType.varchar(a.precision() == 0 || b.precision() == 0 ? 0 : precision);
    }
    if (isUuidAndSpelling(a, b)) {
      return compared ? DataType.UUID : a.isBinary() || b.isBinary() ? null : DataType.VARCHAR;
    }
    if (a.isBinary() && b.isBinary()) {
      return DataType.VARBINARY;
    }
    if ((isDateOrTimestamp(a) && isDateOrTimestamp(b))
        || (a.kind() == b.kind() && Casts.hasSeconds(a))) {
      return Casts.withPrecision(later, precision);
    }
    return commonNestedType(a, b, compared);
  }

  /**
   * Returns a common type whose equality matches that of the two types. The cast fails only for a
   * date outside the years 1677 to 2262 that is compared with a timestamp in nanoseconds.
   */
  public static @Nullable DataType comparisonKeyType(DataType a, DataType b) {
    DataType common = comparisonType(a, b);
    if (common != null && common.kind() == TypeKind.DECIMAL) {
      int digits = Math.max(Numbers.integerDigits(a), Numbers.integerDigits(b));
      return Numbers.integerDigits(common) >= digits ? common : null;
    }
    return common;
  }

  static boolean isAssignable(DataType from, DataType to) {
    return isImplicit(from, to)
        || to.kind() == TypeKind.VARCHAR
        || to.kind() == TypeKind.JSON
        || isUuidAndSpelling(from, to)
        || (from.isNumeric() && to.isNumeric())
        || (isDateOrTimestamp(from) && isDateOrTimestamp(to))
        || partsMatch(from, to, true, Coercion::isAssignable);
  }

  private static boolean isImplicit(DataType from, DataType to) {
    if (from.kind() == TypeKind.NULL || from.equals(to)) {
      return true;
    }
    return switch (to.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> Numbers.isExact(from) && from.scale() == 0;
      case DECIMAL -> Numbers.isExact(from);
      case REAL, DOUBLE -> from.isNumeric();
      case VARCHAR -> isText(from) || from.kind() == TypeKind.UUID;
      case VARBINARY, BLOB -> from.isBinary();
      case TIMESTAMP -> isDateOrTimestamp(from) && from.kind() != TypeKind.TIMESTAMPTZ;
      case TIMESTAMPTZ -> isDateOrTimestamp(from);
      case ARRAY, VECTOR, STRUCT, MAP -> partsMatch(from, to, false, Coercion::isImplicit);
      default -> from.kind() == to.kind();
    };
  }

  private static boolean isUuidAndSpelling(DataType a, DataType b) {
    return (a.kind() == TypeKind.UUID && UuidCasts.maySpellUuid(b))
        || (b.kind() == TypeKind.UUID && UuidCasts.maySpellUuid(a));
  }

  private static boolean partsMatch(
      DataType from, DataType to, boolean mayDropFields, BiPredicate<DataType, DataType> test) {
    int[] sources = haveSameShape(from, to) ? FieldMatch.forCast(from, to) : null;
    if (sources == null || (!mayDropFields && FieldMatch.count(sources) < from.fields().size())) {
      return false;
    }
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] != FieldMatch.ABSENT
          && !test.test(from.fields().get(sources[i]).type(), to.fields().get(i).type())) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable DataType commonNestedType(DataType a, DataType b, boolean compared) {
    if (!haveSameShape(a, b)) {
      return null;
    }
    if (a.kind() == TypeKind.VECTOR
        && b.kind() == TypeKind.VECTOR
        && a.precision() == b.precision()) {
      return a.scale() > b.scale() ? a : b;
    }
    int[] sources = FieldMatch.sources(b, a);
    if (sources == null) {
      return null;
    }
    List<StructField> fields = new ArrayList<>(FieldMatch.isNamed(a) ? a.fields() : b.fields());
    BitSet matched = new BitSet();
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] != FieldMatch.ABSENT) {
        DataType part =
            commonType(a.fields().get(i).type(), b.fields().get(sources[i]).type(), compared);
        if (part == null) {
          return null;
        }
        fields.set(i, fields.get(i).withType(part));
        matched.set(sources[i]);
      }
    }
    for (int i = matched.nextClearBit(0); i < b.fields().size(); i = matched.nextClearBit(i + 1)) {
      fields.add(b.fields().get(i));
    }
    if (compared && !Arrays.equals(sources, IntStream.range(0, b.fields().size()).toArray())) {
      fields.sort(
          Comparator.comparing(StructField::name, String.CASE_INSENSITIVE_ORDER)
              .thenComparing(StructField::name));
    }
    return new DataType(a.isList() ? TypeKind.ARRAY : a.kind(), 0, 0, fields);
  }

  private static boolean haveSameShape(DataType a, DataType b) {
    return (a.isList() && b.isList())
        || (a.kind() == b.kind() && (a.kind() == TypeKind.STRUCT || a.kind() == TypeKind.MAP));
  }

  private static DataType unite(String construct, DataType a, DataType b, boolean compared) {
    DataType common = commonType(a, b, compared);
    if (common == null) {
      throw SqlState.TYPE_MISMATCH
          .error(construct + " cannot mix " + a + " and " + b)
          .withRemedy("add a CAST");
    }
    return common;
  }
}
