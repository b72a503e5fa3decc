package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Expresses MERGE as a join, in which each row takes the first clause that applies to it. */
final class MergeValidator {
  private final TargetTable target;
  private final Environment environment;
  private final Scope sourceScope;
  private final Scope targetScope;
  private final int offset;

  private MergeValidator(TargetTable target, Environment environment, Scope source, int offset) {
    this.target = target;
    this.environment = environment;
    this.offset = offset;
    sourceScope = source;
    targetScope = target.scan().scope().joined(offset, true);
  }

  static ChangedRows validate(
      ChangeSyntax.Merge merge, TargetTable target, Environment environment) {
    FromItem source = FromValidator.validate(merge.source(), environment);
    List<Expression> marked = new ArrayList<>(Algebra.columns(source.node()));
    marked.add(Constant.TRUE);
    return new MergeValidator(target, environment, source.scope(), marked.size())
        .build(merge, Algebra.project(source.node(), marked));
  }

  private ChangedRows build(ChangeSyntax.Merge merge, RelNode source) {
    List<ChangeSyntax.When> clauses = merge.clauses();
    JoinRelType type = JoinRelType.INNER;
    if (clauses.stream().anyMatch(clause -> clause.match() == ChangeSyntax.Match.SOURCE_ONLY)) {
      type = JoinRelType.LEFT;
    }
    if (clauses.stream().anyMatch(clause -> clause.match() == ChangeSyntax.Match.TARGET_ONLY)) {
      type = type == JoinRelType.LEFT ? JoinRelType.FULL : JoinRelType.RIGHT;
    }
    Expression on = validator(ChangeSyntax.Match.BOTH).condition(merge.condition());
    if (Expressions.isVolatile(on)) {
      throw SqlState.NOT_SUPPORTED.error("The condition of MERGE cannot be random");
    }
    RelNode joined = Algebra.join(type, source, target.scan().node(), Conditions.factored(on));

    List<Expression> choice = new ArrayList<>();
    for (int i = 0; i < clauses.size(); i++) {
      choice.add(applies(clauses.get(i)));
      choice.add(Constant.of(clauses.get(i).action() == ChangeSyntax.Action.NOTHING ? -1 : i));
    }
    choice.add(Constant.of(-1));
    List<Expression> columns = new ArrayList<>(Algebra.columns(joined));
    Expression chosen = new ColumnRef(columns.size(), DataType.INTEGER);
    columns.add(Functions.call("case", choice));
    RelNode rows =
        Algebra.filter(
            Algebra.project(joined, columns),
            List.of(Functions.call(">=", chosen, Constant.of(0))));

    List<Expression> writing = new ArrayList<>();
    List<List<Expression>> written = new ArrayList<>();
    for (int i = 0; i < clauses.size(); i++) {
      List<Expression> row = newValues(clauses.get(i));
      if (row != null) {
        writing.add(Functions.call("=", chosen, Constant.of(i)));
        written.add(row);
      }
    }
    return new ChangedRows(
        rows,
        sourceScope.joined(0, true),
        target.address(offset),
        Conditions.or(writing),
        chosen(writing, written),
        target.oldValues(offset));
  }

  private List<Expression> chosen(List<Expression> tests, List<List<Expression>> rows) {
    List<Expression> values = new ArrayList<>();
    for (TableColumn column : target.columns()) {
      List<Expression> branches = new ArrayList<>();
      for (int i = 0; i < tests.size(); i++) {
        branches.add(tests.get(i));
        branches.add(rows.get(i).get(values.size()));
      }
      branches.add(new Constant(null, column.type()));
      Expression value = tests.isEmpty() ? branches.get(0) : Functions.call("case", branches);
      values.add(Casts.assign(value, column.type()));
    }
    return values;
  }

  private Expression applies(ChangeSyntax.When clause) {
    boolean hasSource = clause.match() != ChangeSyntax.Match.TARGET_ONLY;
    boolean hasTarget = clause.match() != ChangeSyntax.Match.SOURCE_ONLY;
    if (clause.action() != ChangeSyntax.Action.NOTHING
        && (clause.action() == ChangeSyntax.Action.INSERT) == hasTarget) {
      throw SqlState.SYNTAX_ERROR.error(
          "In MERGE, INSERT belongs after WHEN NOT MATCHED, and UPDATE and DELETE after the"
              + " others");
    }
    List<Expression> terms = new ArrayList<>();
    Expression marker = new ColumnRef(offset - 1, DataType.BOOLEAN);
    terms.add(Functions.call(hasSource ? "is_not_null" : "is_null", marker));
    terms.add(Functions.call(hasTarget ? "is_not_null" : "is_null", target.address(offset)));
    if (clause.condition() != null) {
      terms.add(validator(clause.match()).condition(clause.condition()));
    }
    return Conditions.and(terms);
  }

  private @Nullable List<Expression> newValues(ChangeSyntax.When clause) {
    if (clause.star()) {
      return sourceRow(clause.match(), clause.overriding());
    }
    ExpressionValidator validator = validator(clause.match());
    return switch (clause.action()) {
      case UPDATE -> target.updated(clause.assignments(), offset, validator);
      case INSERT ->
          target.newRow(clause.columns(), clause.values(), clause.overriding(), validator);
      case DELETE, NOTHING -> null;
    };
  }

  private List<Expression> sourceRow(ChangeSyntax.Match match, ChangeSyntax.Overriding overriding) {
    if (match == ChangeSyntax.Match.TARGET_ONLY) {
      throw SqlState.SYNTAX_ERROR.error("WHEN NOT MATCHED BY SOURCE has no source row for SET *");
    }
    List<String> names =
        IntStream.range(0, target.columns().size())
            .filter(column -> !target.isComputed(column))
            .mapToObj(column -> target.columns().get(column).name())
            .toList();
    List<SqlNode> values =
        names.stream().<SqlNode>map(name -> new SqlIdentifier(name, SqlParserPos.ZERO)).toList();
    return target.newRow(names, values, overriding, validator(ChangeSyntax.Match.SOURCE_ONLY));
  }

  private ExpressionValidator validator(ChangeSyntax.Match match) {
    Scope scope =
        switch (match) {
          case BOTH -> sourceScope.plus(targetScope);
          case SOURCE_ONLY -> sourceScope;
          case TARGET_ONLY -> targetScope;
        };
    return new ExpressionValidator(environment, scope, "MERGE");
  }
}
