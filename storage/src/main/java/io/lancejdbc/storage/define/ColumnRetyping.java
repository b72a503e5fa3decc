package io.lancejdbc.storage.define;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.rows.RowChecks;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.rows.SourceNode;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Checks the new values of a column against the constraints on it.
 *
 * @param changed the column with its new type
 * @param value of that type, over the present columns
 */
record ColumnRetyping(Table table, Field changed, Expression value, ExecutionContext context) {
  /** Fails if a constraint would break, and tells whether there is any. */
  boolean check() {
    String column = changed.getName();
    List<Constraint> constraints =
        Constraints.listOf(table).stream().filter(each -> each.columns().contains(column)).toList();
    if (constraints.stream().anyMatch(each -> !(each instanceof Constraint.Check))) {
      TableDefinition.checkKeyType(ColumnMetadata.columnsOf(List.of(changed)).get(0));
    }
    if (table.constraints().hasReferences()) {
      ForeignKeys keys = context.service(ForeignKeys.class);
      keys.of(table).forEach(link -> checkKept(link, link.key().columns()));
      keys.to(table).forEach(link -> checkKept(link, link.parentColumns()));
    }
    if (constraints.isEmpty()) {
      return table.constraints().bind(column);
    }
    List<Field> fields = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < table.columns().size(); i++) {
      Field field = table.arrowFields().get(i);
      if (constraints.stream().anyMatch(each -> each.columns().contains(field.getName()))) {
        boolean same = !field.getName().equals(column);
        fields.add(same ? field : changed);
        values.add(same ? table.column(i) : value);
      }
    }
    Operator rows = Streams.lazy(() -> RowKey.read(table, values, null).open(context));
    Streams.drain(
        context,
        RowChecks.checking(table.location(), fields, constraints, rows, context),
        batch -> {});
    return true;
  }

  /** A foreign key holds on, whatever the other table does meanwhile, if no value changes. */
  private void checkKept(ForeignKeys.Link link, List<String> columns) {
    if (!columns.contains(changed.getName())) {
      return;
    }
    Expression old = RowKey.of(table.columns(), List.of(changed.getName())).parts().get(0);
    String problem =
        "Column "
            + SqlText.name(changed.getName())
            + " of table "
            + table.location()
            + " is in foreign key "
            + SqlText.quotedName(link.key().name());
    if (!ForeignKeys.areComparable(old.type(), value.type())) {
      throw SqlState.TYPE_MISMATCH
          .error(problem + ", and cannot become " + value.type())
          .withRemedy("drop the constraint first");
    }
    Expression differs = Functions.call("is_distinct_from", old, value);
    if (SourceNode.count(RowKey.read(table, List.of(), differs).open(context)) > 0) {
      throw SqlState.FOREIGN_KEY_VIOLATION
          .error(problem + ", and must keep its values")
          .withRemedy("drop the constraint first");
    }
  }
}
