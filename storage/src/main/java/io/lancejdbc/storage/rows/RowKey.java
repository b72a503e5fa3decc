package io.lancejdbc.storage.rows;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some values by which the rows of a table are found.
 *
 * @param parts over the table's columns
 * @param where the condition on the rows that have a key; null for all
 */
public record RowKey(List<Expression> parts, @Nullable Expression where) {
  /** Returns the key of some columns, given by their exact names. */
  public static RowKey of(List<TableColumn> columns, List<String> names) {
    return new RowKey(names.stream().<Expression>map(name -> column(columns, name)).toList(), null);
  }

  /** Returns the key of any constraint but a check. */
  public static RowKey of(
      List<TableColumn> columns, Constraint constraint, Supplier<TableExpressions> texts) {
    if (!(constraint instanceof Constraint.Index index)) {
      return of(columns, constraint.columns());
    }
    List<Expression> parts = new ArrayList<>();
    for (Constraint.Part part : index.parts()) {
      parts.add(
          part.isColumn() ? column(columns, part.text()) : texts.get().over(part.text(), columns));
    }
    String where = index.where();
    return new RowKey(parts, where == null ? null : texts.get().over(where, columns));
  }

  private static ColumnRef column(List<TableColumn> columns, String name) {
    int position = Iterables.indexOf(columns, column -> column.name().equals(name));
    return new ColumnRef(position, columns.get(position).type(), name);
  }

  public List<DataType> types() {
    return Expressions.types(parts);
  }

  /** Returns the keys of a table's rows. */
  public PlanNode valuesIn(TableSnapshot table) {
    return read(table, parts, where);
  }

  /** Returns any expressions over the rows of a table that pass a filter. */
  public static PlanNode read(
      TableSnapshot table, List<Expression> outputs, @Nullable Expression filter) {
    return outputs.stream().allMatch(ColumnRef.class::isInstance)
        ? table.scan(ScanRequest.of(outputs, filter), PushdownMode.AUTO)
        : ProjectNode.overUsed(
            outputs,
            used -> table.scan(ScanRequest.of(table.columnsAt(used), filter), PushdownMode.AUTO));
  }

  /** Returns the parts, which are NULL in a row that has no key. */
  public List<Expression> guardedParts() {
    return where == null
        ? parts
        : parts.stream()
            .map(
                part ->
                    Casts.cast(
                        Functions.call("case", where, part, new Constant(null, part.type())),
                        part.type()))
            .toList();
  }

  /** Returns what gives the key of each whole row; NULLs for a row that has none. */
  public UnaryOperator<Batch> extractor(ExecutionContext context) {
    List<Evaluator> values =
        guardedParts().stream().map(part -> Evaluators.compile(part, context)).toList();
    return rows ->
        new Batch(values.stream().map(each -> each.evaluate(rows)).toList(), rows.size());
  }

  /** Returns the text of the key with which the first of some rows begins; null without rows. */
  public @Nullable String firstOf(PlanNode rows, ExecutionContext context) {
    try (Operator found = rows.open(context)) {
      Batch batch = found.next();
      if (batch == null) {
        return null;
      }
      List<String> texts = new ArrayList<>();
      for (Expression part : parts) {
        Column values = batch.column(texts.size());
        texts.add(
            (part instanceof ColumnRef column
                    ? SqlText.name(column.name())
                    : ExpressionText.of(part))
                + " = "
                + ExpressionText.of(new Constant(values.get(0), values.type())));
      }
      return String.join(", ", texts);
    }
  }
}
