package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Expresses INSERT as a query of changed rows. */
final class InsertValidator {
  private static final Constant NO_ADDRESS = new Constant(null, DataType.BIGINT);

  private final TargetTable target;
  private final Environment environment;

  /** The columns that the statement gives values, or null for all. */
  private @Nullable List<String> given;

  private InsertValidator(TargetTable target, Environment environment) {
    this.target = target;
    this.environment = environment;
  }

  /** With {@code returns}, the rows keep the order in which they are written. */
  static ChangedRows validate(
      ChangeSyntax.Insert insert, TargetTable target, boolean returns, Environment environment) {
    InsertValidator validator = new InsertValidator(target, environment);
    FromItem rows = validator.newRows(insert);
    ChangeSyntax.OnConflict onConflict = insert.onConflict();
    // Without a single key, the command skips the rows that conflict.
    RowKey key = onConflict == null ? null : target.conflictKey(onConflict);
    if (onConflict != null && key != null) {
      boolean single = onlyRow(insert.rows()) != null && !environment.statement().isBatch();
      ChangedRows changed = validator.upsert(rows, onConflict, key, single);
      return returns && !single ? changed.orderedBy(Algebra.width(rows.node())) : changed;
    }
    return ChangedRows.writing(rows.node(), rows.scope(), NO_ADDRESS, target.oldValues(0));
  }

  /** Returns the values of a source that is one row, or null for any other source. */
  static @Nullable List<SqlNode> onlyRow(@Nullable SqlNode source) {
    if (source == null) {
      return List.of();
    }
    return source.getKind() == SqlKind.VALUES && ((SqlCall) source).operandCount() == 1
        ? Operators.values(((SqlCall) source).operand(0))
        : null;
  }

  /** Returns whole rows of the table's types, followed by the parameter columns of a batch. */
  private FromItem newRows(ChangeSyntax.Insert insert) {
    SqlNode source = insert.rows();
    List<SqlNode> only = onlyRow(source);
    given = insert.columns();
    boolean byName = given != null && given.isEmpty();
    if (byName && (source == null || source.getKind() == SqlKind.VALUES)) {
      throw SqlState.SYNTAX_ERROR.error("INSERT BY NAME needs a query that names its columns");
    }
    FromItem parameters = ParameterRows.rows(environment.statement());
    ExpressionValidator validator =
        new ExpressionValidator(environment, parameters.scope(), "VALUES");
    if (only != null) {
      List<Expression> row =
          target.newRow(
              source == null ? null : insert.columns(), only, insert.overriding(), validator);
      Scope scope = parameters.scope().joined(row.size(), false);
      row.addAll(Algebra.columns(parameters.node()));
      return new FromItem(Algebra.project(parameters.node(), row), scope);
    }
    if (Objects.requireNonNull(source).getKind() == SqlKind.VALUES) {
      List<SqlNode> written = ((SqlCall) source).getOperandList();
      if (written.stream().map(row -> Operators.values(row).size()).distinct().count() > 1) {
        throw SqlState.SYNTAX_ERROR.error("All rows of VALUES must have the same number of values");
      }
      List<List<Expression>> rows =
          written.stream()
              .map(
                  row ->
                      target.newRow(
                          insert.columns(), Operators.values(row), insert.overriding(), validator))
              .toList();
      return new FromItem(
          Algebra.leaf(
              environment.statement().cluster,
              new Step.Values(rows),
              Expressions.types(rows.get(0)),
              target.columns().stream().map(TableColumn::name).toList()),
          Scope.EMPTY);
    }
    ValidatedQuery query = QueryValidator.validate(source, environment);
    if (byName) {
      given = query.fields().stream().map(Field::name).toList();
    }
    List<Integer> positions = target.positions(given, query.fields().size());
    RelNode input =
        query.node() instanceof LogicalProject ? query.node().getInput(0) : query.node();
    return new FromItem(
        Algebra.project(
            input, target.completed(positions, query.columnValues(), insert.overriding())),
        Scope.EMPTY);
  }

  private ChangedRows upsert(
      FromItem rows, ChangeSyntax.OnConflict clause, RowKey key, boolean single) {
    boolean updates = clause.updates();
    RelNode source = single ? rows.node() : withoutRepeatedKeys(rows.node(), key, updates);
    int offset = Algebra.width(source);
    List<Expression> proposed = target.oldValues(0);
    List<Expression> on =
        IntStream.range(0, key.parts().size())
            .mapToObj(
                i ->
                    Functions.call(
                        "=",
                        key.guardedParts().get(i),
                        Conditions.shift(key.parts().get(i), offset)))
            .toList();
    List<Expression> terms = new ArrayList<>(Stream.ofNullable(key.where()).toList());
    if (single) {
      terms.addAll(lookUp(rows.node(), key));
    }
    RelNode table = Algebra.filter(target.scan().node(), terms);
    if (!updates) {
      RelNode fresh = Algebra.join(JoinRelType.ANTI, source, table, on);
      return ChangedRows.writing(fresh, rows.scope(), NO_ADDRESS, proposed);
    }
    List<Field> excluded = new ArrayList<>();
    target
        .columns()
        .forEach(each -> excluded.add(new Field(each.name(), proposed.get(excluded.size()))));
    Scope scope =
        target
            .scan()
            .scope()
            .joined(offset, true)
            .plus(rows.scope())
            .plus(new Scope(List.of(), List.of(new Scope.Source("excluded", List.of(), excluded))));
    ExpressionValidator validator = new ExpressionValidator(environment, scope, "DO UPDATE");
    Expression address = target.address(offset);
    Expression isNew = Functions.call("is_null", address);
    RelNode joined = Algebra.join(JoinRelType.LEFT, source, table, on);
    if (clause.where() != null) {
      Expression applies = Functions.call("or", isNew, validator.condition(clause.where()));
      joined = Algebra.filter(joined, List.of(applies));
    }
    List<Expression> updated = target.updated(clause.assignments(), offset, validator);
    if (clause.replaces()) {
      target.positions(given).stream()
          .filter(column -> !target.isComputed(column))
          .forEach(column -> updated.set(column, proposed.get(column)));
    }
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < updated.size(); i++) {
      Expression value = Functions.call("case", isNew, proposed.get(i), updated.get(i));
      values.add(Casts.assign(value, proposed.get(i).type()));
    }
    return ChangedRows.writing(joined, rows.scope(), address, values);
  }

  /** Returns terms that look one row's key up in the table, where a join would read all of it. */
  private static List<Expression> lookUp(RelNode row, RowKey key) {
    List<Expression> terms = new ArrayList<>();
    RelNode values = Algebra.step(row) instanceof Step.Fence ? row.getInput(0) : row;
    if (values instanceof LogicalProject) {
      List<Expression> given = Algebra.expressions(values);
      for (Expression part : key.parts()) {
        Expression value = Conditions.inline(part, given);
        // A partial index computes nothing for a row that it leaves out.
        boolean safe =
            key.where() == null || part instanceof ColumnRef || Conditions.cannotFail(part);
        if (safe && !Subquery.occursIn(value) && !Expressions.isVolatile(value)) {
          terms.add(Functions.call("=", part, value));
        }
      }
    }
    return terms;
  }

  /**
   * Of the new rows with one key, DO NOTHING keeps the first, and DO UPDATE refuses the second. The
   * first column that this adds numbers the rows.
   */
  private RelNode withoutRepeatedKeys(RelNode rows, RowKey key, boolean refuse) {
    int width = Algebra.width(rows);
    List<SortKey> written = List.of(new SortKey(width, false, false));
    RelNode counted = OrderClause.numbered(rows, List.of(), List.of());
    SelectProjection keyed = new SelectProjection(Algebra.columns(counted));
    List<Integer> parts = keyed.positions(key.guardedParts());
    RelNode numbered =
        OrderClause.numbered(keyed.build(counted, UnaryOperator.identity()), parts, written);
    List<ColumnRef> columns = Algebra.columns(numbered);
    List<Expression> kept = new ArrayList<>();
    kept.add(Functions.call("=", columns.get(columns.size() - 1), Constant.of(1)));
    parts.forEach(column -> kept.add(Functions.call("is_null", columns.get(column))));
    Expression first = Conditions.or(kept);
    RelNode unique = Algebra.filter(numbered, List.of(refuse ? required(first) : first));
    return Algebra.appending(new Step.Order(written, null, null), List.of(unique), List.of());
  }

  private static Expression required(Expression first) {
    return RowCounts.checked(
        "only_row_of_key",
        first,
        Boolean.TRUE::equals,
        SqlState.TOO_MANY_ROWS,
        "ON CONFLICT DO UPDATE cannot change a row twice, but two new rows have the same key");
  }
}
