package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.aggregate.AggregateFunction;
import io.lancejdbc.engine.aggregate.Aggregates;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.engine.window.WindowFunctions;
import io.lancejdbc.parser.Literals;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Validates calls of scalar and aggregate functions. */
final class FunctionValidator {
  private static final Set<String> TAKE_A_UNIT_FIRST =
      Set.of(
          "timestampadd",
          "timestampdiff",
          "dateadd",
          "datediff",
          "date_add",
          "date_diff",
          "date_trunc",
          "date_part",
          "datepart");
  private static final Set<String> ORDERED_SET_FUNCTIONS =
      Set.of("percentile_cont", "percentile_disc", "mode");
  private static final int MAX_GROUPING_ARGUMENTS = 31;

  private FunctionValidator() {}

  static Expression validate(ExpressionValidator validator, Syntax.FunctionCall call) {
    String name = call.name();
    if (call.star() && !name.equals("count")) {
      throw SqlState.SYNTAX_ERROR.error("Only count takes *, not " + name);
    }
    if (call.window() != null) {
      return WindowValidator.validate(validator, call, call.window());
    }
    if (Aggregates.exists(name) && !isScalarForm(call)) {
      return aggregate(validator, call);
    }
    if (WindowFunctions.exists(name) && !Functions.exists(name)) {
      throw SqlState.WINDOWING_ERROR.error("Window function " + name + " needs an OVER clause");
    }
    if (call.distinct()
        || call.filter() != null
        || !call.orderBy().isEmpty()
        || call.ignoreNulls()) {
      throw SqlState.NO_SUCH_FUNCTION.error("There is no aggregate function " + SqlText.name(name));
    }
    SqlNode elements = SetFunctions.elements(name, call.arguments());
    if (elements != null) {
      return unnest(validator, List.of(elements));
    }
    return switch (name) {
      case "generate_series" -> unnest(validator, List.of(SetFunctions.series(call.arguments())));
      case "make_interval" -> NamedCalls.interval(validator, call);
      case "struct_pack" -> NamedCalls.struct(validator, call);
      case "grouping", "grouping_id" -> grouping(validator, call.arguments());
      case "unnest" -> unnest(validator, call.arguments());
      case "merge_action" -> ReturningValidator.mergeAction(validator, call);
      default -> Functions.call(name, validator.arguments(name, withUnitAsText(validator, call)));
    };
  }

  /** Returns the arguments cast to the types that a function takes. */
  static List<Expression> castAll(List<Expression> arguments, List<DataType> types) {
    List<Expression> cast = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      cast.add(Casts.implicit(arguments.get(i), types.get(i)));
    }
    return cast;
  }

  /**
   * A name of both kinds, such as {@code list}, is an aggregate unless it has several arguments.
   */
  private static boolean isScalarForm(Syntax.FunctionCall call) {
    return call.arguments().size() > 1 && Functions.exists(call.name());
  }

  private static List<SqlNode> withUnitAsText(
      ExpressionValidator validator, Syntax.FunctionCall call) {
    List<SqlNode> arguments = call.arguments();
    if (!TAKE_A_UNIT_FIRST.contains(call.name())
        || arguments.isEmpty()
        || !(arguments.get(0) instanceof SqlIdentifier word)
        || !word.isSimple()) {
      return arguments;
    }
    String unit = word.getSimple().toLowerCase(Locale.ROOT).replaceFirst("^sql_tsi_", "");
    Field column = ColumnNames.find(validator, word.names);
    if (column != null
        && (!Literals.isUnit(unit) || column.value().type().kind() == TypeKind.VARCHAR)) {
      return arguments;
    }
    List<SqlNode> rewritten = new ArrayList<>(arguments);
    Constant text = Constant.of(unit.equals("frac_second") ? "nanosecond" : unit);
    rewritten.set(0, new SqlExtension(new Syntax.Literal(text), word.getParserPosition()));
    return rewritten;
  }

  private static Expression aggregate(ExpressionValidator validator, Syntax.FunctionCall call) {
    ExpressionValidator inner = validator.within(Placeholders.Kind.AGGREGATE, call.name());
    List<Expression> arguments = inner.arguments(call.name(), call.arguments());
    List<SelectCalls.Key> orderBy = inner.keys(call.orderBy());
    if (call.withinGroup() && ORDERED_SET_FUNCTIONS.contains(call.name())) {
      if (orderBy.size() != 1) {
        throw SqlState.SYNTAX_ERROR.error(call.name() + " takes one key in WITHIN GROUP");
      }
      arguments.add(0, orderBy.get(0).value());
    }
    Expression filter = call.filter() == null ? null : inner.condition(call.filter());
    OuterRow outer = validator.environment().outer();
    if (outer != null && readsOnlyOuterRows(arguments, filter)) {
      return outer.capture(aggregate(outer.owner(), call));
    }
    if (arguments.isEmpty() && !call.star() && !call.name().equals("count")) {
      throw SqlState.NO_SUCH_FUNCTION.error("Function " + call.name() + " needs an argument");
    }
    if (call.ignoreNulls() && !arguments.isEmpty()) {
      Expression present = Functions.call("is_not_null", arguments.get(0));
      filter = filter == null ? present : Functions.call("and", filter, present);
    }
    if (call.name().equals("count") && arguments.size() > 1) {
      List<Expression> present =
          arguments.stream().map(each -> Functions.call("is_not_null", each)).toList();
      Expression row = Functions.call("row", arguments);
      arguments = List.of(Functions.call("case", Conditions.and(present), row, Constant.NULL));
    }
    AggregateFunction function = Aggregates.resolve(call.name(), arguments);
    List<Expression> cast = castAll(arguments, function.argumentTypes());
    return validator
        .calls(Placeholders.Kind.AGGREGATE)
        .aggregates
        .add(
            new SelectCalls.Aggregate(function, cast, call.distinct(), filter, orderBy),
            function.resultType());
  }

  /** As the standard says, an aggregate of outer columns alone belongs to the outer query. */
  private static boolean readsOnlyOuterRows(
      List<Expression> arguments, @Nullable Expression filter) {
    List<Expression> all = new ArrayList<>(arguments);
    if (filter != null) {
      all.add(filter);
    }

    return all.stream().allMatch(each -> Expressions.columns(each).isEmpty())
        && all.stream().anyMatch(each -> Expressions.contains(each, Parameter::isOuter));
  }

  private static Expression grouping(ExpressionValidator validator, List<SqlNode> nodes) {
    if (nodes.isEmpty() || nodes.size() > MAX_GROUPING_ARGUMENTS) {
      throw SqlState.NO_SUCH_FUNCTION.error(
          "GROUPING takes from 1 to " + MAX_GROUPING_ARGUMENTS + " arguments");
    }
    ExpressionValidator inner = validator.within(Placeholders.Kind.AGGREGATE, "GROUPING");
    List<Expression> keys = nodes.stream().map(inner::validate).toList();
    return validator
        .calls(Placeholders.Kind.AGGREGATE)
        .aggregates
        .add(new SelectCalls.Aggregate(null, keys, false, null, List.of()), DataType.INTEGER);
  }

  private static Expression unnest(ExpressionValidator validator, List<SqlNode> nodes) {
    SelectCalls calls = validator.calls(Placeholders.Kind.UNNEST);
    Expression list =
        nodes.size() == 1
            ? validator
                .within(Placeholders.Kind.UNNEST, "UNNEST")
                .validate(nodes.get(0), SetFunctions.ANY_ARRAY)
            : Constant.NULL;
    if (!list.type().isList()) {
      throw SqlState.TYPE_MISMATCH.error("UNNEST in a select list takes one array");
    }
    return calls.unnests.add(list, list.type().element());
  }
}
