package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.collection.Lambda;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.Subquery;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Validates a lambda over an array. One with a subquery becomes a query of the elements. */
final class ArrayLambdas {
  private ArrayLambdas() {}

  static Expression validate(ExpressionValidator validator, Syntax.ArrayLambda lambda) {
    Expression array = validator.validate(lambda.array(), SetFunctions.ANY_ARRAY);
    if (array.type().kind() == TypeKind.NULL) {
      return array;
    }
    if (!array.type().isList()) {
      throw SqlState.TYPE_MISMATCH.error("A lambda needs an array, not " + array.type());
    }
    OuterRow outer = new OuterRow(validator);
    List<ColumnRef> columns =
        List.of(
            new ColumnRef(0, array.type().element(), "element"),
            new ColumnRef(1, DataType.BIGINT, "ordinality"));
    List<Field> parameters = new ArrayList<>();
    lambda.names().forEach(name -> parameters.add(new Field(name, columns.get(parameters.size()))));
    ExpressionValidator inner =
        new ExpressionValidator(
            validator.environment().inside(outer),
            Scope.of(null, List.of(), parameters),
            "the lambda");
    Expression body =
        lambda.filters() ? inner.condition(lambda.body()) : inner.validate(lambda.body());
    return Subquery.occursIn(body)
        ? asQuery(array, body, lambda.filters(), outer)
        : asCall(array, body, lambda.filters(), outer);
  }

  /** Passes every parameter as an argument, since the planner does not look into the body. */
  private static Expression asCall(
      Expression array, Expression body, boolean filters, OuterRow outer) {
    List<Expression> read = new ArrayList<>();
    Expression closed =
        Expressions.mapLeaves(
            body,
            leaf -> {
              if (!(leaf instanceof Parameter)) {
                return leaf;
              }
              if (!read.contains(leaf)) {
                read.add(leaf);
              }
              return new ColumnRef(Lambda.FIRST_OUTER_COLUMN + read.indexOf(leaf), leaf.type());
            });
    List<Expression> arguments = new ArrayList<>(List.of(array));
    read.forEach(parameter -> arguments.add(outer.valueOf(parameter)));
    Lambda lambda = new Lambda(closed, filters);
    return lambda.call(outer.owner().environment().statement().idOf(lambda), arguments);
  }

  private static Expression asQuery(
      Expression array, Expression body, boolean filters, OuterRow outer) {
    RelNode elements =
        Algebra.appending(
            new Step.Unnest(List.of(outer.capture(array)), true, false),
            List.of(Algebra.singleRow(outer.owner().environment().statement().cluster)),
            List.of(array.type().element(), DataType.BIGINT));
    List<ColumnRef> columns = Algebra.columns(elements);
    ValidatedQuery results =
        OrderClause.NONE.apply(
            filters ? Algebra.filter(elements, List.of(body)) : elements,
            List.of(new Field("element", filters ? columns.get(0) : body)),
            List.of(new SelectCalls.Key(columns.get(1), false, false)),
            null);
    return Functions.call(
        "case",
        Functions.call("is_not_null", array),
        SubqueryValidator.array(results, outer),
        Constant.NULL);
  }
}
