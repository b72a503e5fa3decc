package io.lancejdbc.schema;

import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.SequenceOptions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.StoredObject;
import io.lancejdbc.storage.objects.StoredSequence;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds and makes the sequences of one table's identity columns. */
public final class IdentityCounters {
  private IdentityCounters() {}

  /** Returns null if the schema has no counter for a column, as after a copy of the table. */
  public static @Nullable StoredSequence find(ObjectSet objects, String table, String identity) {
    for (StoredObject object : objects.byId().values()) {
      if (object instanceof StoredSequence sequence
          && sequence.isOwnedBy(table)
          && identity.equals(sequence.identity())) {
        return sequence;
      }
    }
    return null;
  }

  /** Returns the change that adds the missing counters, each beyond what its column holds. */
  public static UnaryOperator<ObjectSet> addMissing(Table table, ExecutionContext context) {
    String name = table.location().name();
    return before -> {
      ObjectSet objects = before;
      for (TableColumn column : table.columns()) {
        Identity identity = column.identity();
        if (identity != null && find(objects, name, identity.id()) == null) {
          StoredSequence counter =
              StoredSequence.create(
                  freeName(objects, identity, name + "_" + column.name() + "_seq"),
                  identity.options(),
                  new StoredSequence.Owner(name, column.name(), identity.id()));
          objects = objects.with(beyondRows(counter, table, column, context));
        }
      }
      return objects;
    };
  }

  private static String freeName(ObjectSet objects, Identity identity, String usual) {
    String wanted = Objects.requireNonNullElse(identity.sequenceName(), usual);
    String name = wanted;
    for (int i = 1; objects.exactly(name) != null; i++) {
      name = wanted + i;
    }
    return name;
  }

  private static StoredSequence beyondRows(
      StoredSequence counter, Table table, TableColumn column, ExecutionContext context) {
    SequenceOptions options = counter.options();
    Expression value = table.column(table.columns().indexOf(column));
    LongSummaryStatistics held = new LongSummaryStatistics();
    Streams.drain(
        context,
        table.scan(ScanRequest.of(List.of(value), null), PushdownMode.AUTO).open(context),
        batch -> {
          LongColumn values = batch.column(0).longs();
          for (int row = 0; row < values.size(); row++) {
            long each = values.getLong(row);
            if (!values.isNull(row) && each >= options.min() && each <= options.max()) {
              held.accept(each);
            }
          }
        });
    return held.getCount() == 0
        ? counter
        : counter.beyond(options.increment() > 0 ? held.getMax() : held.getMin());
  }
}
