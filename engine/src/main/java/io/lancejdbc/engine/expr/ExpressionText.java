package io.lancejdbc.engine.expr;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes an expression as text that reads like SQL, for plans and messages. */
public final class ExpressionText {
  private static final int MAX_LISTED = 10;
  private static final int MAX_LITERAL_LENGTH = 100;

  /** How tightly a form binds, loosest first. */
  private enum Binding {
    OR,
    AND,
    NOT,
    COMPARISON,
    OPERATOR,
    SUM,
    PRODUCT,
    SIGN,
    ATOM
  }

  private ExpressionText() {}

  public static String of(Expression expression) {
    if (expression instanceof ColumnRef column) {
      return column.name();
    }
    if (expression instanceof Parameter parameter) {
      return "?" + (parameter.index() + 1);
    }
    return expression instanceof Constant constant
        ? literal(constant.value(), constant.type())
        : call((Call) expression);
  }

  private static String call(Call call) {
    String name = call.name();
    String words = name.replace('_', ' ').toUpperCase(Locale.ROOT);
    List<Expression> arguments = call.arguments();
    return switch (name) {
      case "and", "or" -> join(arguments, " " + words + " ", term -> operand(term, call));
      case "not" -> "NOT " + operand(call.argument(0), call);
      case "negate" -> "-" + operand(call.argument(0), call);
      case "is_null", "is_not_null", "is_true", "is_not_true", "is_false", "is_not_false" ->
          operand(call.argument(0), call) + " " + words;
      case "in" ->
          operand(call.argument(0), call)
              + " IN ("
              + list(arguments.subList(1, arguments.size()))
              + ")";
      case "cast", "try_cast" ->
          name.toUpperCase(Locale.ROOT) + "(" + of(call.argument(0)) + " AS " + call.type() + ")";
      case "$read" -> of(call.argument(0));
      case "case" -> searchedCase(arguments);
      case "array" -> "[" + list(arguments) + "]";
      case "$map" -> "MAP[" + list(arguments) + "]";
      case "item" -> operand(call.argument(0), call) + "[" + of(call.argument(1)) + "]";
      case "field" ->
          operand(call.argument(0), call)
              + "."
              + (call.argument(1) instanceof Constant field ? field.value() : of(call.argument(1)));
      default ->
          binding(call) == Binding.ATOM ? name + "(" + list(arguments) + ")" : infix(call, words);
    };
  }

  private static String infix(Call call, String operator) {
    Expression left = call.argument(0);
    boolean chains = binding(left) == binding(call) && binding(call) != Binding.COMPARISON;
    return (chains ? of(left) : operand(left, call))
        + " "
        + operator
        + " "
        + join(
            call.arguments().subList(1, call.arguments().size()),
            " " + operator + " ",
            right -> operand(right, call));
  }

  private static String operand(Expression operand, Call parent) {
    Binding binding = binding(operand);
    return binding == Binding.ATOM || binding.compareTo(binding(parent)) > 0
        ? of(operand)
        : "(" + of(operand) + ")";
  }

  private static Binding binding(Expression expression) {
    if (!(expression instanceof Call call)) {
      return Binding.ATOM;
    }
    return switch (call.name()) {
      case "or" -> Binding.OR;
      case "and" -> Binding.AND;
      case "not" -> Binding.NOT;
      case "=", "<>", "<", "<=", ">", ">=", "in", "is_distinct_from", "is_not_distinct_from" ->
          Binding.COMPARISON;
      case "is_null", "is_not_null", "is_true", "is_not_true", "is_false", "is_not_false" ->
          Binding.COMPARISON;
      case "like", "ilike", "similar_to" ->
          call.arguments().size() == 2 ? Binding.COMPARISON : Binding.ATOM;
      case "||", "&", "|", "<<", ">>" -> Binding.OPERATOR;
      case "+", "-" -> Binding.SUM;
      case "*", "/", "%" -> Binding.PRODUCT;
      case "negate" -> Binding.SIGN;
      default -> Binding.ATOM;
    };
  }

  private static String searchedCase(List<Expression> arguments) {
    int last = arguments.size() - 1;
    return "CASE "
        + join(
            Lists.partition(arguments.subList(0, last), 2),
            " ",
            branch -> "WHEN " + of(branch.get(0)) + " THEN " + of(branch.get(1)))
        + " ELSE "
        + of(arguments.get(last))
        + " END";
  }

  private static String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return "NULL";
    }
    if (type.isList()) {
      return "[" + join((List<?>) value, ", ", element -> literal(element, type.element())) + "]";
    }
    String text = ValueText.format(value, type, ZoneOffset.UTC);
    if (text.length() > MAX_LITERAL_LENGTH) {
      return ValueText.excerpt(text);
    }
    return switch (type.kind()) {
      case BOOLEAN -> text.toUpperCase(Locale.ROOT);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> type.kind() + " " + SqlText.string(text);
      case INTERVAL, INTERVAL_MONTHS -> "INTERVAL " + SqlText.string(text);
      case VARCHAR, JSON, OTHER, VARBINARY, BLOB -> SqlText.string(text);
      default -> text;
    };
  }

  private static String list(List<Expression> expressions) {
    return join(expressions, ", ", ExpressionText::of);
  }

  private static <T extends @Nullable Object> String join(
      List<T> items, String separator, Function<T, String> text) {
    List<String> texts = new ArrayList<>();
    for (T item : items.subList(0, Math.min(items.size(), MAX_LISTED))) {
      texts.add(text.apply(item));
    }
    if (items.size() > MAX_LISTED) {
      texts.add("... " + (items.size() - MAX_LISTED) + " more");
    }
    return String.join(separator, texts);
  }
}
