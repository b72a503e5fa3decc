package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.TableLocation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Tests whole rows against the CHECK constraints of their table. */
public final class RowChecks {
  private final TableLocation table;
  private final List<Field> fields;
  private final List<TableColumn> columns;
  private final ExecutionContext context;
  private final Map<Constraint.Check, Evaluator> checks = new LinkedHashMap<>();

  /** Takes the checks among some constraints. As in PostgreSQL, they are tested by name. */
  public RowChecks(
      TableLocation table,
      List<Field> fields,
      List<TableColumn> columns,
      List<Constraint> constraints,
      ExecutionContext context) {
    this.table = table;
    this.fields = fields;
    this.columns = columns;
    this.context = context;
    constraints.stream()
        .filter(Constraint.Check.class::isInstance)
        .map(Constraint.Check.class::cast)
        .sorted(Comparator.comparing(Constraint::name))
        .forEach(check -> checks.put(check, Evaluators.compile(condition(check), context)));
  }

  /** Returns a stream of all rows of a table, which fails unless they meet some constraints. */
  public static Operator checking(
      TableLocation table,
      List<Field> fields,
      List<Constraint> constraints,
      Operator rows,
      ExecutionContext context) {
    if (constraints.isEmpty()) {
      return rows;
    }
    List<TableColumn> columns = ColumnMetadata.columnsOf(fields);
    RowChecks checks = new RowChecks(table, fields, columns, constraints, context);
    NewKeys keys = new NewKeys(table, columns, constraints, context);
    return new Operator() {
      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        if (batch == null) {
          keys.checkDistinct();
          return null;
        }
        Batch decoded = batch.decode();
        checks.test(decoded);
        keys.add(decoded);
        return decoded;
      }

      @Override
      public void close() {
        try (keys) {
          rows.close();
        }
      }
    };
  }

  private Expression condition(Constraint.Check check) {
    Expression condition = context.service(TableExpressions.class).over(check.condition(), columns);
    return Casts.implicit(condition, DataType.BOOLEAN);
  }

  public void test(Batch rows) {
    checks.forEach(
        (check, condition) -> {
          LongColumn verdicts = condition.evaluate(rows).longs();
          for (int row = 0; row < rows.size(); row++) {
            if (verdicts.values()[row] == 0 && !verdicts.isNull(row)) {
              // A forbidden NULL is reported first.
              Batch stored = new RowEncoder(table, fields).asStored(rows.slice(0, row + 1));
              throw violation(check, stored.slice(row, 1));
            }
          }
        });
  }

  private QueryException violation(Constraint.Check check, Batch row) {
    RowKey read = RowKey.of(columns, check.columns());
    Batch values = read.extractor(context).apply(row);
    String shown =
        read.firstOf(new SourceNode(read.types(), unused -> Streams.of(List.of(values))), context);
    return SqlState.CHECK_VIOLATION
        .error(
            "A row of table "
                + table
                + (check.columns().isEmpty() ? "" : " with " + shown)
                + " violates check constraint "
                + SqlText.quotedName(check.name()))
        .violating(check.name())
        .about(table.toString());
  }
}
