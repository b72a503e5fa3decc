package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Validates a FROM clause. */
final class FromValidator {
  /** What a subquery in FROM sees: not the items before it, unless it is LATERAL. */
  private final Environment environment;

  private FromValidator(Environment environment) {
    this.environment = environment;
  }

  static FromItem validate(@Nullable SqlNode from, Environment environment) {
    Limit.JOINED_TABLES.check(tableCount(from));
    return from == null
        ? new FromItem(Algebra.singleRow(environment.statement().cluster), Scope.EMPTY)
        : new FromValidator(environment).item(from, environment);
  }

  private static int tableCount(@Nullable SqlNode from) {
    int count = 0;
    SqlNode first = from;
    while (first instanceof SqlJoin join) {
      count += tableCount(join.getRight());
      first = join.getLeft();
    }
    return count
        + (first != null && SqlExtension.syntaxOf(first) instanceof Syntax.Aliased aliased
            ? tableCount(aliased.table())
            : 1);
  }

  private FromItem item(SqlNode node, Environment lateral) {
    try {
      Syntax syntax = SqlExtension.syntaxOf(node);
      if (node instanceof SqlJoin join) {
        return join(join, lateral);
      } else if (syntax instanceof Syntax.Table table) {
        ViewText.note(node, table.reference(), environment);
        return TableValidator.table(table, environment);
      } else if (syntax instanceof Syntax.TableFunction call) {
        return TableValidator.function(call, null, 0, lateral);
      } else if (syntax instanceof Syntax.Aliased aliased) {
        return aliased(aliased, lateral);
      } else if (syntax instanceof Syntax.Sample sample) {
        return sample(item(sample.table(), lateral), sample.percent());
      }
      return FromItem.of(QueryValidator.validate(node, environment), null);
    } catch (QueryException e) {
      throw Positions.locate(e, node);
    }
  }

  private FromItem aliased(Syntax.Aliased aliased, Environment lateral) {
    String alias = aliased.alias();
    if (alias != null) {
      ViewText.noteAlias(aliased.table(), environment);
    }
    FromItem item;
    if (SqlExtension.syntaxOf(aliased.table()) instanceof Syntax.TableFunction call) {
      item = TableValidator.function(call, alias, aliased.columns().size(), lateral);
    } else {
      item =
          new FromValidator(aliased.lateral() ? lateral : environment)
              .item(aliased.table(), lateral);
    }
    if (alias == null) {
      return item;
    }
    List<Field> fields = Scope.renamed(alias, item.scope().fields(), aliased.columns());
    return new FromItem(item.node(), Scope.of(alias, List.of(), fields));
  }

  private FromItem sample(FromItem table, SqlNode percent) {
    Expression share =
        new ExpressionValidator(environment, Scope.EMPTY, "TABLESAMPLE")
            .validate(percent, DataType.DOUBLE);
    Expression draw = Functions.call("*", Functions.call("random", List.of()), Constant.of(100));
    return new FromItem(
        Algebra.filter(table.node(), List.of(Functions.call("<", draw, share))), table.scope());
  }

  private FromItem join(SqlJoin join, Environment lateral) {
    if (join.getJoinType() == JoinType.COMMA
        && join.getRight() instanceof SqlJoin right
        && startsWithFunction(right)) {
      // In "t, UNNEST(t.x) JOIN d" the function belongs with t; the rest need not run for each row.
      return join(withLeft(right, withRight(join, right.getLeft())), lateral);
    }
    FromItem left = item(join.getLeft(), lateral);
    OuterRow leftRow = new OuterRow(new ExpressionValidator(lateral, left.scope(), "FROM"));
    FromItem right = item(join.getRight(), lateral.inside(leftRow));
    JoinRelType type =
        switch (join.getJoinType()) {
          case LEFT -> JoinRelType.LEFT;
          case RIGHT -> JoinRelType.RIGHT;
          case FULL -> JoinRelType.FULL;
          case LEFT_SEMI_JOIN -> JoinRelType.SEMI;
          case LEFT_ANTI_JOIN -> JoinRelType.ANTI;
          default -> JoinRelType.INNER;
        };
    Scope leftScope = left.scope().joined(0, type.generatesNullsOnLeft());
    Scope rightScope =
        right.scope().joined(Algebra.width(left.node()), type.generatesNullsOnRight());
    List<Expression> terms = new ArrayList<>();
    Scope scope = conditions(join, type, leftScope, rightScope, terms, lateral);
    if (!type.projectsRight()) {
      if (leftRow.isRead()) {
        throw SqlState.NOT_SUPPORTED.error("A SEMI or ANTI join cannot be LATERAL; use EXISTS");
      }
      scope = leftScope;
    }
    if (leftRow.isRead()) {
      return new FromItem(lateralJoin(type, left.node(), right.node(), leftRow, terms), scope);
    }
    if (type != JoinRelType.INNER) {
      if (terms.stream().anyMatch(Expressions::isVolatile)) {
        throw SqlState.NOT_SUPPORTED.error("The condition of an outer join cannot be random");
      }
      return new FromItem(Algebra.join(type, left.node(), right.node(), terms), scope);
    }
    RelNode product = Algebra.join(type, left.node(), right.node(), List.of());
    return new FromItem(Algebra.filter(product, terms), scope);
  }

  /** Adds the join's conditions to a list, and returns the scope after the join. */
  private Scope conditions(
      SqlJoin join,
      JoinRelType type,
      Scope left,
      Scope right,
      List<Expression> terms,
      Environment lateral) {
    SqlNode condition = join.getCondition();
    boolean product = join.getJoinType() == JoinType.COMMA || join.getJoinType() == JoinType.CROSS;
    if ((condition == null) != (product || join.isNatural())) {
      throw SqlState.SYNTAX_ERROR.error(
          condition == null
              ? "JOIN needs ON or USING; write CROSS JOIN for every pair of rows"
              : "A CROSS or NATURAL join takes no condition");
    }
    if (join.isNatural()) {
      return SharedColumns.merge(SharedColumns.common(left, right), type, left, right, terms);
    }
    if (join.getConditionType() == JoinConditionType.USING) {
      List<String> names =
          SqlIdentifier.simpleNames((SqlNodeList) Objects.requireNonNull(condition));
      return SharedColumns.merge(names, type, left, right, terms);
    }
    Scope scope = left.plus(right);
    if (condition != null) {
      terms.addAll(
          Conditions.factored(new ExpressionValidator(lateral, scope, "ON").condition(condition)));
    }
    return scope;
  }

  private static RelNode lateralJoin(
      JoinRelType type, RelNode left, RelNode right, OuterRow leftRow, List<Expression> terms) {
    if (type.generatesNullsOnLeft()) {
      throw SqlState.INVALID_COLUMN_REFERENCE.error(
          "The right side of a RIGHT or FULL join cannot read the left side");
    }
    Step step =
        new Step.Lateral(
            type == JoinRelType.LEFT,
            leftRow.values(),
            leftRow.parameters(),
            Conditions.and(terms));
    return Algebra.appending(step, List.of(left, right), Algebra.types(right));
  }

  private static boolean startsWithFunction(SqlJoin join) {
    if (join.isNatural()
        || join.getConditionType() == JoinConditionType.USING
        || join.getJoinType() == JoinType.RIGHT
        || join.getJoinType() == JoinType.FULL) {
      return false;
    }
    if (join.getLeft() instanceof SqlJoin left) {
      return startsWithFunction(left);
    }
    Syntax first = SqlExtension.syntaxOf(join.getLeft());
    return first instanceof Syntax.TableFunction
        || (first instanceof Syntax.Aliased aliased
            && SqlExtension.syntaxOf(aliased.table()) instanceof Syntax.TableFunction);
  }

  private static SqlJoin withLeft(SqlJoin join, SqlNode left) {
    return copy(join, left, join.getRight());
  }

  private static SqlJoin withRight(SqlJoin join, SqlNode right) {
    return copy(join, join.getLeft(), right);
  }

  private static SqlJoin copy(SqlJoin join, SqlNode left, SqlNode right) {
    return new SqlJoin(
        join.getParserPosition(),
        left,
        join.isNaturalNode(),
        join.getJoinTypeNode(),
        right,
        join.getConditionTypeNode(),
        join.getCondition());
  }
}
