package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.parser.Shorthands;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;

/** Validates UNION, INTERSECT, EXCEPT and VALUES, whose parts must agree in their types. */
final class SetOperations {
  private SetOperations() {}

  static ValidatedQuery validate(SqlCall call, Environment environment) {
    // A long chain of one operator is a deep tree, which is walked without recursion.
    Deque<SqlNode> operands = new ArrayDeque<>();
    SqlNode left = call;
    while (left instanceof SqlCall link
        && link.getOperator().equals(call.getOperator())
        && (operands.isEmpty() || call.getKind() == SqlKind.UNION)) {
      operands.push(link.operand(1));
      left = link.operand(0);
    }
    operands.push(left);
    return combine(
        call, operands.stream().map(each -> QueryValidator.validate(each, environment)).toList());
  }

  static ValidatedQuery combine(SqlCall call, List<ValidatedQuery> parts) {
    SqlSetOperator operator = (SqlSetOperator) call.getOperator();
    List<ValidatedQuery> inputs = Shorthands.isByName(operator) ? alignedByName(parts) : parts;
    List<DataType> types = commonTypes(call.getKind().name(), inputs);
    List<RelNode> nodes = inputs.stream().map(input -> input.castTo(types).node()).toList();
    RelNode node =
        switch (call.getKind()) {
          case UNION -> LogicalUnion.create(nodes, true);
          case INTERSECT -> LogicalIntersect.create(nodes, operator.isAll());
          default -> LogicalMinus.create(nodes, operator.isAll());
        };
    boolean distinct = call.getKind() == SqlKind.UNION && !operator.isAll();
    return ValidatedQuery.of(distinct ? distinct(node) : node, inputs.get(0).names());
  }

  /** Gives each part the columns of all parts, with NULL for those that it lacks. */
  private static List<ValidatedQuery> alignedByName(List<ValidatedQuery> parts) {
    List<String> names = new ArrayList<>();
    for (ValidatedQuery part : parts) {
      List<String> earlier = List.copyOf(names);
      part.names().stream()
          .filter(name -> Names.matching(name, earlier, each -> each).isEmpty())
          .forEach(names::add);
    }
    List<ValidatedQuery> aligned = new ArrayList<>();
    for (ValidatedQuery part : parts) {
      List<Expression> columns = new ArrayList<>();
      for (String name : names) {
        Field field = Scope.single(name, part.fields());
        columns.add(field == null ? Constant.NULL : field.value());
      }
      aligned.add(ValidatedQuery.of(Algebra.project(part.node(), columns, names), names));
    }
    return aligned;
  }

  static RelNode distinct(RelNode input) {
    List<Integer> all = IntStream.range(0, Algebra.width(input)).boxed().toList();
    return Algebra.appending(new Step.Group(all, null, List.of()), List.of(input), List.of());
  }

  static List<DataType> commonTypes(String construct, List<ValidatedQuery> inputs) {
    return columnTypes(construct, inputs.stream().map(ValidatedQuery::columnValues).toList());
  }

  static ValidatedQuery values(SqlCall call, Environment environment) {
    ExpressionValidator validator = new ExpressionValidator(environment, Scope.EMPTY, "VALUES");
    List<List<Expression>> rows = new ArrayList<>();
    for (SqlNode row : call.getOperandList()) {
      rows.add(Operators.values(row).stream().map(validator::validate).toList());
    }
    List<DataType> types = columnTypes("VALUES", rows);
    rows.replaceAll(row -> FunctionValidator.castAll(row, types));
    List<String> names =
        IntStream.rangeClosed(1, types.size()).mapToObj(i -> "column" + i).toList();
    return ValidatedQuery.of(
        Algebra.leaf(environment.statement().cluster, new Step.Values(rows), types, names), names);
  }

  private static List<DataType> columnTypes(String construct, List<List<Expression>> rows) {
    int width = rows.get(0).size();
    Limit.COLUMNS.check(width);
    if (rows.stream().anyMatch(row -> row.size() != width)) {
      throw SqlState.SYNTAX_ERROR.error(
          "All parts of " + construct + " must have the same number of columns");
    }
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      int column = i;
      types.add(Coercion.commonType(construct, rows.stream().map(row -> row.get(column)).toList()));
    }
    return types;
  }
}
