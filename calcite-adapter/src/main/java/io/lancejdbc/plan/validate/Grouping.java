package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * A GROUP BY clause.
 *
 * @param sets the positions in {@code keys} of each grouping set; null if there is only one
 */
record Grouping(List<Expression> keys, @Nullable List<List<Integer>> sets) {
  static Grouping of(
      @Nullable SqlNodeList elements, List<Field> outputs, ExpressionValidator validator) {
    List<Field> named = Names.indexed(outputs);
    List<Set<Expression>> product = List.of(new LinkedHashSet<>());
    for (SqlNode element : elements == null ? List.<SqlNode>of() : elements) {
      List<Set<Expression>> own = sets(element, named, validator);
      if (product.size() == 1 && own.size() == 1) {
        product.get(0).addAll(own.get(0));
      } else {
        product = multiply(product, own);
      }
    }
    List<Expression> keys = product.stream().flatMap(Set::stream).distinct().toList();
    Limit.COLUMNS.check(keys.size());
    SelectProjection columns = new SelectProjection(keys);
    return new Grouping(
        keys,
        product.size() == 1
            ? null
            : product.stream().map(set -> columns.positions(List.copyOf(set))).toList());
  }

  /** Returns GROUPING of some keys: a bit for each, which is set where the row's set lacks it. */
  Expression mask(List<Expression> arguments) {
    if (!keys.containsAll(arguments)) {
      throw SqlState.GROUPING_ERROR.error("The arguments of GROUPING must be keys of GROUP BY");
    }
    if (sets == null) {
      return Constant.of(0);
    }
    List<Expression> masks = new ArrayList<>();
    for (List<Integer> set : sets) {
      long mask = 0;
      for (Expression argument : arguments) {
        mask = 2 * mask + (set.contains(keys.indexOf(argument)) ? 0 : 1);
      }
      masks.add(Constant.of(mask));
    }
    Expression ordinal = new ColumnRef(keys.size(), DataType.INTEGER);
    return Functions.call(
        "item", Functions.call("array", masks), Functions.call("+", ordinal, Constant.of(1)));
  }

  private static List<Set<Expression>> sets(
      SqlNode element, List<Field> outputs, ExpressionValidator validator) {
    SqlKind kind = element.getKind();
    if (kind != SqlKind.GROUPING_SETS && kind != SqlKind.ROLLUP && kind != SqlKind.CUBE) {
      return List.of(keys(element, outputs, validator));
    }
    List<Set<Expression>> sets =
        new ArrayList<>(kind == SqlKind.GROUPING_SETS ? List.of() : List.of(Set.of()));
    for (SqlNode operand : ((SqlCall) element).getOperandList()) {
      List<Set<Expression>> own = sets(operand, outputs, validator);
      switch (kind) {
        case ROLLUP -> sets.addAll(0, multiply(sets.subList(0, 1), own));
        case CUBE -> sets = multiply(sets, List.of(own.get(0), Set.of()));
        default -> sets.addAll(own);
      }
      Limit.GROUPING_SETS.check(sets.size());
      Limit.GROUPING_KEYS.check(keyCount(sets));
    }
    return sets;
  }

  private static Set<Expression> keys(
      SqlNode element, List<Field> outputs, ExpressionValidator validator) {
    Set<Expression> keys = new LinkedHashSet<>();
    if (SqlExtension.syntaxOf(element) instanceof Syntax.GroupByAll) {
      for (Field output : outputs) {
        if (!Expressions.contains(output.value(), Placeholders::isPlaceholder)
            && !Expressions.columns(output.value()).isEmpty()) {
          keys.add(output.value());
        }
      }
    } else if (!(element instanceof SqlNodeList)) {
      for (SqlNode key : Operators.values(element)) {
        // Unlike in ORDER BY, a column of FROM wins over an alias.
        boolean column =
            key instanceof SqlIdentifier name && validator.scope().find(name.names) != null;
        Expression output = column ? null : OrderClause.output(key, outputs, "GROUP BY");
        keys.add(output != null ? validator.admit(output) : validator.validate(key));
      }
    }
    return keys;
  }

  private static List<Set<Expression>> multiply(
      List<Set<Expression>> lefts, List<Set<Expression>> rights) {
    Limit.GROUPING_SETS.check((long) lefts.size() * rights.size());
    Limit.GROUPING_KEYS.check(keyCount(lefts) * rights.size() + keyCount(rights) * lefts.size());
    List<Set<Expression>> product = new ArrayList<>();
    for (Set<Expression> left : lefts) {
      for (Set<Expression> right : rights) {
        Set<Expression> union = new LinkedHashSet<>(left);
        union.addAll(right);
        product.add(union);
      }
    }
    return product;
  }

  private static long keyCount(List<Set<Expression>> sets) {
    return sets.stream().mapToLong(Set::size).sum();
  }
}
