package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.UuidCasts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.json.JsonOperands;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.Subquery;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Validates the subqueries within expressions. */
final class SubqueryValidator {
  private SubqueryValidator() {}

  private record Inner(ValidatedQuery relation, OuterRow outer) {
    Expression call(
        Subquery.Kind kind,
        String comparison,
        RelNode query,
        DataType type,
        List<Expression> operands) {
      int id = outer.owner().environment().statement().newId();
      outer.addInherited(query);
      return new Subquery(id, kind, comparison, query, outer.parameters())
          .call(type, operands, outer.values());
    }

    DataType onlyColumn() {
      requireWidth(1);
      return relation.fields().get(0).value().type();
    }

    void requireWidth(int width) {
      if (relation.fields().size() != width) {
        throw SqlState.SYNTAX_ERROR.error(
            "The subquery has " + relation.fields().size() + " columns, but must have " + width);
      }
    }
  }

  static Expression scalar(ExpressionValidator validator, SqlNode query) {
    Inner inner = validate(validator, query);
    return inner.call(
        Subquery.Kind.SCALAR, "", inner.relation().node(), inner.onlyColumn(), List.of());
  }

  static Expression exists(ExpressionValidator validator, SqlNode query) {
    Inner inner = validate(validator, query);
    RelNode rows = Algebra.project(inner.relation().node(), List.of());
    return inner.call(Subquery.Kind.EXISTS, "", rows, DataType.BOOLEAN, List.of());
  }

  static Expression array(ExpressionValidator validator, SqlNode query) {
    Inner inner = validate(validator, query);
    return array(inner.relation(), inner.outer());
  }

  /** Collects the one column of a query that may read an outer row. */
  static Expression array(ValidatedQuery relation, OuterRow outer) {
    Inner inner = new Inner(relation, outer);
    DataType type = DataType.array(inner.onlyColumn());
    return inner.call(Subquery.Kind.ARRAY, "", relation.node(), type, List.of());
  }

  /** Validates {@code (a, b) = (SELECT x, y ...)}. */
  static Expression compareRow(
      ExpressionValidator validator, String comparison, List<SqlNode> values, SqlNode query) {
    Inner inner = validate(validator, query);
    inner.requireWidth(values.size());
    RelNode node = inner.relation().node();
    Expression row = Functions.call("row", List.<Expression>copyOf(Algebra.columns(node)));
    Expression result =
        inner.call(
            Subquery.Kind.SCALAR, "", Algebra.project(node, List.of(row)), row.type(), List.of());
    List<List<Expression>> pairs = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Expression member = Scope.member(result, row.type().fields().get(i).name()).value();
      pairs.add(List.of(validator.validate(values.get(i), member.type()), member));
    }
    return Operators.comparePairs(comparison, pairs);
  }

  static Expression quantified(ExpressionValidator validator, Syntax.Quantified test) {
    if (test.all() && test.comparison().equals("<>")) {
      Syntax.Quantified equal = new Syntax.Quantified(test.operand(), "=", false, test.source());
      return Functions.call("not", quantified(validator, equal));
    }
    boolean membership = test.comparison().equals("=") && !test.all();
    List<SqlNode> operands = Operators.values(test.operand());
    if (operands.size() > 1 && !membership) {
      throw SqlState.NOT_SUPPORTED.error("A row can be compared with a subquery only by IN");
    }
    Inner inner =
        test.source().isA(SqlKind.QUERY)
            ? validate(validator, test.source())
            : elements(validator, test);
    inner.requireWidth(operands.size());
    List<Expression> values = new ArrayList<>();
    List<DataType> types = new ArrayList<>();
    List<Expression> columns = inner.relation().columnValues();
    for (int i = 0; i < operands.size(); i++) {
      Expression written = validator.validate(operands.get(i), columns.get(i).type());
      Expression value = JsonOperands.comparedWith(written, columns.get(i).type());
      Expression column = JsonOperands.comparedWith(columns.get(i), value.type());
      DataType exact = Coercion.comparisonKeyType(value.type(), column.type());
      DataType type = exact != null ? exact : Coercion.commonType("IN", List.of(value, column));
      values.add(Casts.cast(UuidCasts.comparedAs(value, type), type));
      types.add(type);
    }
    RelNode node = inner.relation().node();
    List<Expression> cast = new ArrayList<>();
    for (ColumnRef column : Algebra.columns(node)) {
      DataType type = types.get(column.index());
      Expression read = UuidCasts.comparedAs(JsonOperands.comparedWith(column, type), type);
      cast.add(Casts.cast(read, type));
    }
    Subquery.Kind kind = test.all() ? Subquery.Kind.ALL : Subquery.Kind.ANY;
    Expression result =
        inner.call(kind, test.comparison(), Algebra.project(node, cast), DataType.BOOLEAN, values);
    return test.source().isA(SqlKind.QUERY) ? result : unlessNull(validator, test, result);
  }

  /** Reads the array of {@code x = ANY (array)} as a query of its elements. */
  private static Inner elements(ExpressionValidator validator, Syntax.Quantified test) {
    OuterRow outer = new OuterRow(validator);
    Expression array = array(validator, test);
    RelNode rows =
        Algebra.appending(
            new Step.Unnest(List.of(outer.capture(array)), false, false),
            List.of(Algebra.singleRow(validator.environment().statement().cluster)),
            List.of(array.type().element()));
    return new Inner(ValidatedQuery.of(rows, List.of("element")), outer);
  }

  private static Expression array(ExpressionValidator validator, Syntax.Quantified test) {
    DataType usual = DataType.array(validator.validate(test.operand()).type());
    Expression array = validator.validate(test.source(), usual);
    if (Coercion.isUntypedText(array)
        || isListOfText(array)
        || array.type().kind() == TypeKind.NULL) {
      array = Casts.cast(array, usual);
    }
    if (!array.type().isList()) {
      throw SqlState.TYPE_MISMATCH.error(
          "ANY and ALL need a query or an array, not " + array.type());
    }
    return array;
  }

  private static boolean isListOfText(Expression array) {
    return Expressions.isCall(array, "array")
        && ((Call) array).arguments().stream().allMatch(Coercion::isUntypedText);
  }

  private static Expression unlessNull(
      ExpressionValidator validator, Syntax.Quantified test, Expression result) {
    Expression array = array(validator, test);
    if (test.comparison().equals("=") && !test.all() && Expressions.isCall(array, "array")) {
      List<Expression> arguments = new ArrayList<>(((Call) array).arguments());
      arguments.add(0, validator.validate(test.operand()));
      return arguments.size() == 1 ? Constant.FALSE : Functions.call("in", arguments);
    }
    return Functions.call("case", Functions.call("is_not_null", array), result, Constant.NULL);
  }

  private static Inner validate(ExpressionValidator validator, SqlNode query) {
    OuterRow outer = new OuterRow(validator);
    ValidatedQuery relation = QueryValidator.validate(query, validator.environment().inside(outer));
    WithQuery.forbidRecursion(relation.node(), "a subquery");
    return new Inner(relation, outer);
  }
}
