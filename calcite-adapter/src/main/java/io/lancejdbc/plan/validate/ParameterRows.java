package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.ConflictTarget;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Lets a change read the parameters of a whole JDBC batch as hidden columns of one more table. */
final class ParameterRows {
  /** No name that SQL can spell is empty, so nothing but a parameter finds this table. */
  private static final String TABLE = "";

  private static final String ORDINAL = "?";

  private ParameterRows() {}

  /** Returns the batch's rows, or one empty row outside a batch. */
  static FromItem rows(StatementContext statement) {
    if (!statement.isBatch()) {
      return new FromItem(Algebra.singleRow(statement.cluster), Scope.EMPTY);
    }
    List<DataType> types = statement.boundTypes();
    types.add(0, DataType.BIGINT);
    List<String> names =
        IntStream.range(0, types.size()).mapToObj(i -> i == 0 ? ORDINAL : "?" + i).toList();
    RelNode node = Algebra.leaf(statement.cluster, new Step.ParameterRows(), types, names);
    Scope.Source source =
        new Scope.Source(TABLE, List.of(), ValidatedQuery.of(node, names).fields());
    return new FromItem(node, new Scope(List.of(), List.of(source)));
  }

  static Expression column(ExpressionValidator validator, SqlDynamicParam marker) {
    List<String> name = List.of(TABLE, "?" + (marker.getIndex() + 1));
    return Objects.requireNonNull(ColumnNames.find(validator, name)).value();
  }

  static @Nullable Expression ordinal(Scope scope) {
    Field ordinal = scope.find(List.of(TABLE, ORDINAL));
    return ordinal == null ? null : ordinal.value();
  }

  /**
   * Tells whether each statement of a batch matches the same rows, whatever the earlier ones
   * change.
   */
  static boolean suits(Syntax.Change written, StatementContext statement) {
    ChangeSyntax change = written.change();
    List<SqlNode> values = new ArrayList<>();
    List<ChangeSyntax.Assignment> assignments = List.of();
    List<SqlNode> conditions = new ArrayList<>();
    if (change instanceof ChangeSyntax.Insert insert) {
      List<SqlNode> row = InsertValidator.onlyRow(insert.rows());
      if (row == null) {
        return false;
      }
      values.addAll(row);
      ChangeSyntax.OnConflict onConflict = insert.onConflict();
      if (onConflict != null) {
        assignments = onConflict.assignments();
        Stream.ofNullable(onConflict.where()).forEach(values::add);
        Relation table = statement.tables.apply(insert.target().table());
        ConflictTarget target = ConflictTarget.of(onConflict, table, TargetTable.CONFLICT_TEXTS);
        Stream.concat(
                target.columns().stream(),
                target.keys().stream().flatMap(key -> key.columns().stream()))
            .forEach(name -> conditions.add(new SqlIdentifier(name, SqlParserPos.ZERO)));
      }
    } else if (change instanceof ChangeSyntax.Update update && update.from() == null) {
      assignments = update.assignments();
      Stream.ofNullable(update.where()).forEach(conditions::add);
    } else if (change instanceof ChangeSyntax.Delete delete && delete.using() == null) {
      Stream.ofNullable(delete.where()).forEach(conditions::add);
    } else {
      return false;
    }
    Set<String> tested = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    assignments.forEach(assignment -> values.add(assignment.value()));
    if (written.returning() instanceof Returning.Items list) {
      values.addAll(list.items());
    }
    return written.with() == null
        && values.stream().allMatch(value -> isPlain(value, new HashSet<>()))
        && conditions.stream().allMatch(condition -> isPlain(condition, tested))
        && tested.stream().noneMatch(name -> name.startsWith("_"))
        && assignments.stream().flatMap(each -> each.column().stream()).noneMatch(tested::contains);
  }

  /** Tells whether an expression has no subquery, and collects the names in it. */
  private static boolean isPlain(SqlNode node, Set<String> names) {
    if (node instanceof SqlIdentifier name) {
      names.addAll(name.names);
      return true;
    }
    Syntax syntax = SqlExtension.syntaxOf(node);
    List<SqlNode> operands;
    if (syntax instanceof Syntax.Operation operation) {
      operands = operation.arguments();
    } else if (syntax instanceof Syntax.FunctionCall call) {
      operands = call.arguments();
    } else if (syntax instanceof Syntax.Row row) {
      operands = row.values();
    } else if (syntax instanceof Syntax.Cast cast) {
      operands = List.of(cast.operand());
    } else if (syntax instanceof Syntax.Between between) {
      operands = List.of(between.operand(), between.low(), between.high());
    } else if (syntax instanceof Syntax.InList list) {
      operands = Stream.concat(Stream.of(list.operand()), list.values().stream()).toList();
    } else if (syntax instanceof Syntax.SelectItem item) {
      operands = List.of(item.value());
    } else if (syntax instanceof Syntax.Star star) {
      operands = star.replaced();
    } else if (syntax instanceof Syntax.Default word) {
      operands = List.of(new SqlIdentifier(word.word(), SqlParserPos.ZERO));
    } else {
      return node instanceof SqlDynamicParam
          || syntax instanceof Syntax.Literal
          || syntax instanceof Syntax.MixedInterval;
    }
    return operands.stream().allMatch(operand -> isPlain(operand, names));
  }
}
