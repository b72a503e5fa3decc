package io.lancejdbc.session.batch;

import io.lancejdbc.command.Deferrals;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Refuses a new row that refers to a later one of the same table. One statement may insert those,
 * but the statements of a batch, which run as one, may not.
 */
final class ForwardReferences {
  private final UnaryOperator<Batch> references;
  private final UnaryOperator<Batch> keys;
  private final KeyTable ids;
  private final BitSet referenced = new BitSet();

  private ForwardReferences(RowKey from, RowKey to, ExecutionContext context) {
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < from.parts().size(); i++) {
      types.add(
          Objects.requireNonNullElse(
              Coercion.comparisonKeyType(from.types().get(i), to.types().get(i)),
              to.types().get(i)));
    }
    references = overChanges(from, types).extractor(context);
    keys = overChanges(to, types).extractor(context);
    ids = KeyTable.create(types);
  }

  /** Returns a stream of the same inserting {@link RowChanges}, which fails at such a row. */
  static Operator refusing(
      Operator rows, Table table, Deferrals deferrals, ExecutionContext context) {
    for (Constraint.ForeignKey key : table.constraints().foreignKeys()) {
      Constraint.Referrer half = ForeignKeys.referrer(table, key.id());
      if (half != null && !deferrals.defers(key)) {
        ForwardReferences check =
            new ForwardReferences(
                RowKey.of(table.columns(), key.columns()),
                RowKey.of(table.columns(), half.columns()),
                context);
        rows = Streams.map(rows, context.cancellation(), check::test);
      }
    }
    return rows;
  }

  private static RowKey overChanges(RowKey key, List<DataType> types) {
    List<Expression> parts = new ArrayList<>();
    for (Expression part : key.parts()) {
      Expression moved = Expressions.mapColumns(part, i -> RowChanges.FIRST_VALUE + i);
      parts.add(Casts.cast(moved, types.get(parts.size())));
    }
    return new RowKey(parts, null);
  }

  private Batch test(Batch changes) {
    int[] own = KeySet.idsOf(keys.apply(changes), ids);
    int[] parents = KeySet.idsOf(references.apply(changes), ids);
    for (int row = 0; row < changes.size(); row++) {
      if (own[row] >= 0 && referenced.get(own[row])) {
        throw SqlState.FOREIGN_KEY_VIOLATION.error("A row refers to a later one of its batch");
      }
      if (parents[row] >= 0) {
        referenced.set(parents[row]);
      }
    }
    return changes;
  }
}
