package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.window.Frame;
import io.lancejdbc.engine.window.FrameBound;
import io.lancejdbc.engine.window.WindowFunction;
import io.lancejdbc.engine.window.WindowFunctions;
import io.lancejdbc.engine.window.WindowSpec;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** The end of a query: its select list, DISTINCT, ORDER BY, OFFSET and LIMIT. */
record OrderClause(
    List<SqlNode> items,
    @Nullable Expression offset,
    @Nullable Expression limit,
    boolean withTies) {
  static final OrderClause NONE = new OrderClause(List.of(), null, null, false);

  static OrderClause of(SqlOrderBy ordered, Environment environment) {
    SqlNode fetch = ordered.fetch;
    boolean withTies = false;
    if (fetch != null && SqlExtension.syntaxOf(fetch) instanceof Syntax.WithTies ties) {
      if (ordered.orderList.isEmpty()) {
        throw SqlState.SYNTAX_ERROR.error("WITH TIES needs an ORDER BY");
      }
      fetch = ties.count();
      withTies = true;
    }
    return new OrderClause(
        ordered.orderList,
        RowCounts.validate(environment, ordered.offset, "OFFSET", SqlState.INVALID_OFFSET),
        RowCounts.validate(environment, fetch, "LIMIT", SqlState.INVALID_LIMIT),
        withTies);
  }

  /** Returns the output column that a position or a bare name stands for, or null. */
  static @Nullable Expression output(SqlNode node, List<Field> outputs, String clause) {
    if (SqlExtension.syntaxOf(node) instanceof Syntax.Literal literal
        && literal.value().value() instanceof Long position) {
      if (position < 1 || position > outputs.size()) {
        throw Positions.locate(
            SqlState.INVALID_COLUMN_REFERENCE.error(
                clause + " position " + position + " is not in the select list"),
            node);
      }
      return outputs.get(position.intValue() - 1).value();
    }
    if (!(node instanceof SqlIdentifier name) || !name.isSimple()) {
      return null;
    }
    List<Expression> matches =
        Names.matching(name.getSimple(), outputs, Field::name).stream()
            .map(Field::value)
            .distinct()
            .toList();
    if (matches.size() > 1) {
      throw Positions.locate(
          SqlState.AMBIGUOUS_COLUMN.error(
              clause + " " + SqlText.name(name.getSimple()) + " matches several output columns"),
          node);
    }
    return matches.isEmpty() ? null : matches.get(0);
  }

  List<SelectCalls.Key> keys(List<Field> outputs, ExpressionValidator validator) {
    List<Field> named = Names.indexed(outputs);
    List<Expression> all = outputs.stream().map(Field::value).toList();
    List<SelectCalls.Key> keys = new ArrayList<>();
    for (SqlNode node : items) {
      Syntax.OrderItem item = SqlExtension.unwrap(node, Syntax.OrderItem.class);
      List<Expression> values = all;
      if (!(SqlExtension.syntaxOf(item.value()) instanceof Syntax.OrderByAll)) {
        Expression output = output(item.value(), named, "ORDER BY");
        values = List.of(output != null ? output : validator.validate(item.value()));
      }
      values.forEach(
          value -> keys.add(new SelectCalls.Key(value, item.descending(), item.nullsFirst())));
      Limit.COLUMNS.check(keys.size());
    }
    return keys;
  }

  /**
   * Builds the end of a query whose outputs and keys are in terms of the input.
   *
   * @param distinctOn null without DISTINCT; empty for DISTINCT over all outputs
   */
  ValidatedQuery apply(
      RelNode input,
      List<Field> outputs,
      List<SelectCalls.Key> keys,
      @Nullable List<Expression> distinctOn) {
    outputs.forEach(Field::checkPresent);
    if (distinctOn == null && drawsAfterwards(input, outputs, keys)) {
      return projected(input, outputs, keys);
    }
    SelectProjection columns = new SelectProjection(outputs.stream().map(Field::value).toList());
    List<SortKey> order = columns.sortKeys(keys);
    List<Integer> onColumns = columns.positions(distinctOn == null ? List.of() : distinctOn);
    boolean distinct = distinctOn != null && distinctOn.isEmpty();
    if (distinct && columns.size() > outputs.size()) {
      throw SqlState.INVALID_COLUMN_REFERENCE.error(
          "With DISTINCT, each ORDER BY key must be in the select list");
    }
    List<String> names = outputs.stream().map(Field::name).toList();
    RelNode node = columns.build(input, names);
    if (distinct) {
      node = SetOperations.distinct(node);
    } else if (distinctOn != null) {
      node = firstOfEach(node, onColumns, order);
    }
    if (withTies && limit != null) {
      node = ranked(node, order, limit);
      node = Algebra.appending(new Step.Order(order, offset, null), List.of(node), List.of());
    } else if (!order.isEmpty() || offset != null || limit != null) {
      node = Algebra.appending(new Step.Order(order, offset, limit), List.of(node), List.of());
    }
    if (Algebra.width(node) > outputs.size()) {
      node = Algebra.project(node, Algebra.columns(node).subList(0, outputs.size()));
    }
    List<Field> fields = new ArrayList<>();
    outputs.forEach(output -> fields.add(output.at(fields.size())));
    return new ValidatedQuery(node, fields);
  }

  /** As in PostgreSQL, sequences give values only to the rows that are left, in their order. */
  private boolean drawsAfterwards(RelNode input, List<Field> outputs, List<SelectCalls.Key> keys) {
    return (!keys.isEmpty() || limit != null)
        && Algebra.width(input) > 0
        && outputs.stream().anyMatch(output -> SequenceFunctions.occursIn(output.value()))
        && keys.stream().noneMatch(key -> Expressions.isVolatile(key.value()));
  }

  private ValidatedQuery projected(RelNode input, List<Field> outputs, List<SelectCalls.Key> keys) {
    List<Field> all =
        Algebra.columns(input).stream().map(column -> new Field(column.name(), column)).toList();
    return NONE.apply(apply(input, all, keys, null).node(), outputs, List.of(), null);
  }

  /** Keeps the rows up to the last that the limit reaches, and that row's peers. */
  private RelNode ranked(RelNode input, List<SortKey> order, Expression count) {
    RelNode ranked = counted("rank", input, List.of(), order);
    Expression rank = Algebra.columns(ranked).get(Algebra.width(input));
    Expression skipped =
        offset == null ? Constant.of(0) : Functions.call("coalesce", offset, Constant.of(0));
    Expression reached =
        Functions.call(
            "and",
            Functions.call(">", count, Constant.of(0)),
            Functions.call("<=", Functions.call("-", rank, skipped), count));
    return Algebra.filter(ranked, List.of(Functions.call("is_not_false", reached)));
  }

  private static RelNode firstOfEach(RelNode input, List<Integer> keys, List<SortKey> order) {
    RelNode numbered = numbered(input, keys, order);
    Expression number = Algebra.columns(numbered).get(Algebra.width(input));
    return Algebra.filter(numbered, List.of(Functions.call("=", number, Constant.of(1))));
  }

  /** Appends each row's number among those of equal keys. */
  static RelNode numbered(RelNode input, List<Integer> keys, List<SortKey> order) {
    return counted("row_number", input, keys, order);
  }

  private static RelNode counted(
      String function, RelNode input, List<Integer> keys, List<SortKey> order) {
    WindowFunction counter = WindowFunctions.resolve(function, List.of());
    Frame frame =
        new Frame(
            Frame.Unit.ROWS,
            new FrameBound(FrameBound.Kind.UNBOUNDED_PRECEDING, -1),
            new FrameBound(FrameBound.Kind.CURRENT_ROW, -1),
            Frame.Exclusion.NO_OTHERS);
    WindowSpec call = new WindowSpec(counter, List.of(), false, -1, false, frame);
    return Algebra.appending(
        new Step.Window(keys, order, List.of(call)), List.of(input), List.of(counter.resultType()));
  }
}
