package io.lancejdbc.plan.validate;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Expresses SQL's operators by the engine's functions. */
final class Operators {
  private static final Map<String, String> FUNCTIONS =
      Map.ofEntries(
          Map.entry("->", "json_get"),
          Map.entry("->>", "json_get_text"),
          Map.entry("<->", "l2_distance"),
          Map.entry("<=>", "cosine_distance"),
          Map.entry("#-", "jsonb_delete_path"),
          Map.entry("?", "jsonb_exists"),
          Map.entry("?|", "jsonb_exists_any"),
          Map.entry("?&", "jsonb_exists_all"),
          Map.entry("&&", "array_has_any"),
          Map.entry("<+>", "l1_distance"),
          Map.entry("<#>", "negative_inner_product"),
          Map.entry("<~>", "hamming_distance"),
          Map.entry("<%>", "jaccard_distance"),
          Map.entry("^@", "starts_with"),
          Map.entry("~~", "like"),
          Map.entry("~~*", "ilike"),
          Map.entry("~", "regexp_like"));
  private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

  private Operators() {}

  static Expression validate(ExpressionValidator validator, String name, List<SqlNode> operands) {
    if (COMPARISONS.contains(name)) {
      return compare(validator, name, operands.get(0), operands.get(1));
    }
    return switch (name) {
      case "+", "-" -> addOrSubtract(validator, name, operands);
      case "||" -> concatenate(validator, operands);
      case "plus" -> positive(validator.validate(operands.get(0)));
      case "prefix ~" -> Functions.call("~", validator.validate(operands.get(0)));
      case "<@" -> validate(validator, "@>", Lists.reverse(operands));

      case "#>", "#>>" ->
          Functions.call(
              name.equals("#>") ? "json_get_path" : "json_get_path_text",
              validator.validate(operands.get(0), DataType.JSON),
              validator.validate(operands.get(1), DataType.array(DataType.VARCHAR)));
      case "!~", "!~*", "!~~", "!~~*" ->
          Functions.call("not", validate(validator, name.substring(1), operands));
      case "~*" -> {
        List<Expression> arguments = validator.arguments("regexp_like", operands);
        yield Functions.call("regexp_like", arguments.get(0), arguments.get(1), Constant.of("i"));
      }
      case "json_object" -> {
        List<Expression> arguments = validator.arguments(name, operands);
        boolean ofArrays =
            arguments.size() == 1 || (arguments.size() == 2 && arguments.get(0).type().isList());
        yield Functions.call(ofArrays ? "jsonb_object" : name, arguments);
      }
      case "overlaps" -> {
        List<SqlNode> bounds = new ArrayList<>(values(operands.get(0)));
        bounds.addAll(values(operands.get(1)));
        yield Functions.call(name, validator.arguments(name, bounds));
      }
      default -> {
        String function = FUNCTIONS.getOrDefault(name, name);
        yield Functions.call(function, validator.arguments(function, operands));
      }
    };
  }

  static Expression inList(ExpressionValidator validator, Syntax.InList list) {
    Limit.IN_LIST.check(list.values().size());
    if (values(list.operand()).size() > 1 || list.values().isEmpty()) {
      validator.validate(list.operand());
      return Conditions.or(
          list.values().stream().map(row -> compare(validator, "=", list.operand(), row)).toList());
    }
    SqlNode first = list.values().get(0);
    if (list.values().size() == 1
        && validator.environment().statement().isBoundToList(first)
        && !validator.validate(list.operand()).type().isList()) {
      return SubqueryValidator.quantified(
          validator, new Syntax.Quantified(list.operand(), "=", false, first));
    }
    List<SqlNode> operands = new ArrayList<>(list.values());
    operands.add(0, list.operand());
    return Functions.call("in", validator.arguments("in", operands));
  }

  /** Returns the values of a row constructor; for any other node, that node alone. */
  static List<SqlNode> values(SqlNode node) {
    return SqlExtension.syntaxOf(node) instanceof Syntax.Row row ? row.values() : List.of(node);
  }

  /** Two row constructors compare field by field, so that a NULL leaves the result unknown. */
  static Expression compare(
      ExpressionValidator validator, String name, SqlNode left, SqlNode right) {
    List<SqlNode> lefts = values(left);
    List<SqlNode> rights = values(right);
    if (lefts.size() > 1 && right.isA(SqlKind.QUERY)) {
      return SubqueryValidator.compareRow(validator, name, lefts, right);
    }
    if (lefts.size() == 1 || rights.size() == 1) {
      return Functions.call(name, validator.arguments(name, List.of(left, right)));
    }
    if (lefts.size() != rights.size()) {
      throw SqlState.SYNTAX_ERROR.error("The two rows have different numbers of values");
    }
    List<List<Expression>> pairs = new ArrayList<>();
    for (int i = 0; i < lefts.size(); i++) {
      pairs.add(validator.arguments(name, List.of(lefts.get(i), rights.get(i))));
    }
    return comparePairs(name, pairs);
  }

  static Expression comparePairs(String name, List<List<Expression>> pairs) {
    return Functions.call(
        name,
        Functions.call("row", Lists.transform(pairs, pair -> pair.get(0))),
        Functions.call("row", Lists.transform(pairs, pair -> pair.get(1))));
  }

  /** A literal with a written cast to text stays text beside JSON, where a bare one is merged. */
  private static Expression concatenate(ExpressionValidator validator, List<SqlNode> operands) {
    List<Expression> values = new ArrayList<>(validator.arguments("||", operands));
    for (int i = 0; i < 2; i++) {
      if (SqlExtension.syntaxOf(operands.get(i)) instanceof Syntax.Cast cast
          && cast.type().kind() == TypeKind.VARCHAR
          && values.get(1 - i).type().kind() == TypeKind.JSON) {
        values.set(1 - i, Casts.cast(values.get(1 - i), DataType.VARCHAR));
      }
    }
    return Functions.call("||", values);
  }

  private static Expression addOrSubtract(
      ExpressionValidator validator, String name, List<SqlNode> operands) {
    for (int side = 1; side >= (name.equals("+") ? 0 : 1); side--) {
      if (SqlExtension.syntaxOf(operands.get(side)) instanceof Syntax.MixedInterval mixed) {
        Expression time = validator.validate(operands.get(1 - side), DataType.TIMESTAMP);
        return Functions.call(name, Functions.call(name, time, mixed.months()), mixed.duration());
      }
      if (SqlExtension.syntaxOf(operands.get(side)) instanceof Syntax.FunctionCall call
          && call.name().equals("make_interval")) {
        Expression time = validator.validate(operands.get(1 - side), DataType.TIMESTAMP);
        for (Expression part : NamedCalls.intervalParts(validator, call)) {
          time = Functions.call(name, time, part);
        }
        return time;
      }
    }
    return Functions.call(name, validator.arguments(name, operands));
  }

  private static Expression positive(Expression operand) {
    try {
      // Unary plus accepts the types that negation accepts.
      Functions.call("negate", operand);
    } catch (QueryException e) {
      throw e.state() == SqlState.NO_SUCH_FUNCTION
          ? e.state().error("The sign + does not accept " + operand.type() + "; add a CAST")
          : e;
    }
    return operand;
  }
}
