package io.lancejdbc.storage.table;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.NewKeys;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The changes of one statement to one table.
 *
 * @param rows for each changed row, the BIGINT address of the row to delete (NULL for none), a
 *     BOOLEAN that tells whether a row is inserted, and that row's values; further columns are
 *     ignored
 * @param setsKey whether an inserted row may have another primary key than the deleted one
 * @param findsAbsent whether rows are inserted because a search by other columns than the key found
 *     none
 */
public record RowChanges(Operator rows, boolean setsKey, boolean findsAbsent) {
  private static final int FIRST_VALUE = 2;

  /** Returns the changes that add whole rows. */
  public static RowChanges inserting(Operator wholeRows, Cancellation cancellation) {
    return new RowChanges(
        Streams.map(wholeRows, cancellation, RowChanges::insertions), true, false);
  }

  private static Batch insertions(Batch rows) {
    List<Column> flags =
        List.of(
            HeapColumn.repeat(DataType.BIGINT, null, rows.size()),
            HeapColumn.repeat(DataType.BOOLEAN, true, rows.size()));
    return Batches.beside(new Batch(flags, rows.size()), rows);
  }

  /** Writes the changes and commits them as one version, if there are any. */
  public void commit(Table table, ExecutionContext context) {
    try (Operator all = rows;
        NewKeys keys = newKeys(table, context);
        PreparedChange change =
            table
                .writer()
                .prepare(
                    delta(table, keys, UnaryOperator.identity(), context.cancellation()),
                    context)) {
      change.publish();
    }
  }

  /** Returns an empty collection for {@link #delta}, for the caller to close. */
  public NewKeys newKeys(Relation table, ExecutionContext context) {
    return new NewKeys(
        table.location(), table.columns(), setsKey ? table.primaryKey() : List.of(), context);
  }

  /**
   * Divides the changes into inserted rows and deleted addresses, with a check of the primary key.
   *
   * @param convert is applied to the inserted rows before their keys are collected
   */
  public RowDelta delta(
      TableSnapshot table, NewKeys keys, UnaryOperator<Batch> convert, Cancellation cancellation) {
    AddressSet deleted = new AddressSet();
    int width = table.columns().size();
    UnaryOperator<Batch> split =
        batch -> {
          if (!deleted.addAll(batch.column(0).longs())) {
            throw SqlState.TOO_MANY_ROWS
                .error("The statement would change a row of table " + table.location() + " twice")
                .about(table.location().toString())
                .withRemedy("make sure that one source row at most matches it");
          }
          Batch inserted = inserted(batch, width);
          if (inserted.size() > 0) {
            inserted = convert.apply(inserted);
            keys.add(inserted);
          }
          return inserted;
        };
    Runnable check =
        () -> {
          keys.checkDistinct();
          keys.checkAbsent(table, deleted);
        };
    boolean newKeys = setsKey && !table.primaryKey().isEmpty();
    return new RowDelta(
        Streams.map(rows, cancellation, split),
        deleted,
        check,
        newKeys ? () -> keys : null,
        findsAbsent);
  }

  private static Batch inserted(Batch changes, int width) {
    LongColumn inserts = changes.column(1).longs();
    int[] kept = new int[changes.size()];
    int count = 0;
    for (int row = 0; row < kept.length; row++) {
      if (inserts.values()[row] != 0 && !inserts.isNull(row)) {
        kept[count++] = row;
      }
    }
    if (count == 0) {
      return new Batch(List.of(), 0);
    }
    Batch values =
        new Batch(changes.columns().subList(FIRST_VALUE, FIRST_VALUE + width), kept.length);
    return (count == kept.length ? values : values.take(kept, count)).decode();
  }
}
