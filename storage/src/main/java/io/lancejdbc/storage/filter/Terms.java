package io.lancejdbc.storage.filter;

import com.google.common.collect.Range;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Translates the predicates that Lance can answer exactly. Any other gives null. */
final class Terms {
  private static final int MAX_DEPTH = 32;
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final StoredSchema schema;
  private final boolean describing;

  /**
   * Prepares to translate predicates over a table's columns.
   *
   * @param describing whether the result is only shown, so that a parameter may lack its value
   */
  Terms(StoredSchema schema, boolean describing) {
    this.schema = schema;
    this.describing = describing;
  }

  @Nullable Term of(Expression bound) {
    return rowsWhere(bound, true, 0);
  }

  private @Nullable Term rowsWhere(Expression expression, boolean truth, int depth) {
    if (expression instanceof Constant constant) {
      return Boolean.valueOf(truth).equals(constant.value()) ? Term.ALL : Term.NONE;
    }
    if (StoredPath.of(expression, schema) != null) {
      return comparison("=", expression, Constant.TRUE, truth);
    }
    if (!(expression instanceof Call call) || call.arguments().isEmpty() || depth > MAX_DEPTH) {
      return null;
    }
    Expression first = call.argument(0);
    return switch (call.name()) {
      case "and", "or" -> junction(call, truth, depth);
      case "not" -> rowsWhere(first, !truth, depth + 1);
      case "=", "<", "<=", ">", ">=" -> comparison(call.name(), first, call.argument(1), truth);
      case "<>" -> comparison("=", first, call.argument(1), !truth);
      case "is_not_distinct_from" -> sameAs(first, call.argument(1), truth);
      case "is_distinct_from" -> sameAs(first, call.argument(1), !truth);
      case "is_null" -> sameAs(first, Constant.NULL, truth);
      case "is_not_null" -> sameAs(first, Constant.NULL, !truth);
      case "is_true" -> truthTest(first, true, truth, depth);
      case "is_not_true" -> truthTest(first, true, !truth, depth);
      case "is_false" -> truthTest(first, false, truth, depth);
      case "is_not_false" -> truthTest(first, false, !truth, depth);
      case "in" -> anyOf(first, call.arguments().subList(1, call.arguments().size()), truth);
      case "like", "starts_with" -> pattern(call, truth);
      case "array_contains" -> truth ? membership(first, call.argument(1)) : null;
      default -> null;
    };
  }

  private @Nullable Term junction(Call call, boolean truth, int depth) {
    List<Term> terms = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      Term term = rowsWhere(argument, truth, depth + 1);
      if (term == null) {
        return null;
      }
      terms.add(term);
    }
    return Term.join(call.name().equals("and") == truth, terms);
  }

  private @Nullable Term truthTest(Expression operand, boolean value, boolean truth, int depth) {
    return truth
        ? rowsWhere(operand, value, depth + 1)
        : sameAs(operand, value ? Constant.TRUE : Constant.FALSE, false);
  }

  private @Nullable Term comparison(
      String operator, Expression left, Expression right, boolean truth) {
    if (isValue(left) && !isValue(right)) {
      return comparison(MIRRORED.getOrDefault(operator, operator), right, left, truth);
    }
    if (operator.equals("=")) {
      return anyOf(left, List.of(right), truth);
    }
    StoredPath path = StoredPath.of(left, schema);
    Scale scale = path == null ? null : Scale.of(path);
    if (path == null || scale == null || !isValue(right)) {
      return null;
    }
    if (!(right instanceof Constant constant)) {
      return new Term.Test(path, "?", Term.Reach.SOME, Domain.RANGE_INDEXES);
    }
    if (constant.value() == null) {
      return Term.NONE;
    }
    Range<ValueKey> equal = scale.equalTo(constant);
    if (equal == null) {
      return null;
    }
    boolean upToEqual = operator.equals("<=") || operator.equals(">");
    Range<ValueKey> below =
        upToEqual
            ? Range.upTo(equal.upperEndpoint(), equal.upperBoundType())
            : Range.lessThan(equal.lowerEndpoint());
    Domain domain = new Domain(path, scale).add(below);
    return operator.startsWith("<") == truth ? domain : domain.others();
  }

  private @Nullable Term anyOf(Expression column, List<Expression> candidates, boolean truth) {
    StoredPath path = StoredPath.of(column, schema);
    Scale scale = path == null ? null : Scale.of(path);
    if (path == null
        || scale == null
        || candidates.size() > Domain.MAX_VALUES
        || !candidates.stream().allMatch(this::isValue)) {
      return null;
    }
    Domain domain = new Domain(path, scale);
    for (Expression candidate : candidates) {
      if (!(candidate instanceof Constant constant)) {
        return truth
            ? new Term.Test(path, "?", Term.Reach.POINTS, Domain.EQUALITY_INDEXES)
            : new Term.Test(path, "?", Term.Reach.MOST, Set.of());
      }
      if (constant.value() != null) {
        Range<ValueKey> equal = scale.equalTo(constant);
        if (equal == null) {
          return null;
        }
        domain.add(equal);
      } else if (!truth) {
        return new Domain(path, scale);
      }
    }
    return truth ? domain : domain.others();
  }

  private @Nullable Term sameAs(Expression left, Expression right, boolean truth) {
    if (isValue(left) && !isValue(right)) {
      return sameAs(right, left, truth);
    }
    Term equal = anyOf(left, List.of(right), true);
    if (!(equal instanceof Domain domain)) {
      return equal;
    }
    boolean isNull = right instanceof Constant constant && constant.value() == null;
    return (truth ? domain : domain.others()).withNull(isNull == truth);
  }

  private @Nullable Term pattern(Call call, boolean truth) {
    StoredPath path = StoredPath.of(call.argument(0), schema);
    Scale scale = path == null || path.type().kind() != TypeKind.VARCHAR ? null : Scale.of(path);
    if (path == null
        || scale == null
        || call.arguments().size() != 2
        || !isValue(call.argument(1))) {
      return null;
    }
    if (!(call.argument(1) instanceof Constant constant)) {
      return new Term.Test(path, "?", Term.Reach.SOME, Set.of());
    }
    boolean like = call.name().equals("like");
    if (!(constant.value() instanceof String text)
        || !BytesScale.isUnicode(text)
        || (like && text.indexOf('\\') >= 0)) {
      return null;
    }
    String prefix = like && text.endsWith("%") ? text.substring(0, text.length() - 1) : text;
    if (like && (prefix.indexOf('%') >= 0 || prefix.indexOf('_') >= 0)) {
      // IS TRUE keeps the pattern from the indexes, which misread or refuse it.
      String test = (truth ? " LIKE " : " NOT LIKE ") + LanceText.string(text) + ") IS TRUE";
      return new Term.Test(
          path,
          "(" + LanceText.path(path.names()) + test,
          truth ? Term.Reach.SOME : Term.Reach.MOST,
          Set.of());
    }
    boolean whole = like && prefix.equals(text);
    Domain domain =
        new Domain(path, scale)
            .add(whole ? Range.singleton(new ValueKey(text)) : BytesScale.startingWith(prefix));
    return truth ? domain : domain.others();
  }

  private @Nullable Term membership(Expression array, Expression element) {
    StoredPath path = StoredPath.of(array, schema);
    Field field = path == null || !path.isNameable() ? null : path.field();
    // Lance 7 may move the values of a list inside a struct to other rows.
    if (path == null
        || field == null
        || path.names().size() > 1
        || !(field.getType() instanceof ArrowType.List)
        || !isValue(element)) {
      return null;
    }
    Field item = field.getChildren().get(0);
    DataType type = path.type().element();
    boolean plain =
        item.getDictionary() == null && (type.isInteger() || type.kind() == TypeKind.VARCHAR);
    Scale scale = plain ? Scale.of(item.getType(), type) : null;
    if (scale == null) {
      return null;
    }
    String literal = "?";
    if (element instanceof Constant constant) {
      Range<ValueKey> equal = constant.value() == null ? null : scale.equalTo(constant);
      if (equal == null || equal.isEmpty() || !scale.all().encloses(equal)) {
        return null;
      }
      literal = scale.literal(equal.lowerEndpoint());
    }
    String text = "array_has(" + LanceText.path(path.names()) + ", " + literal + ")";
    return new Term.Test(path, text, Term.Reach.POINTS, Set.of("LABEL_LIST"));
  }

  private boolean isValue(Expression expression) {
    if (expression instanceof Constant) {
      return true;
    }
    return describing
        && Expressions.contains(expression, Parameter.class::isInstance)
        && !Expressions.contains(
            expression,
            node ->
                node instanceof ColumnRef
                    || (node instanceof Call call && call.volatility() != Call.Volatility.STABLE));
  }
}
