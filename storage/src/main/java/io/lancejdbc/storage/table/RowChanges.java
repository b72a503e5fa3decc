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
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.AddressSet;
import io.lancejdbc.storage.change.NewKeys;
import io.lancejdbc.storage.sdk.write.Commits;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.sdk.write.RowCommit;
import java.util.List;

/**
 * The changes of one statement to one table.
 *
 * @param rows for each changed row, the BIGINT address of the row that goes (NULL for none), a
 *     BOOLEAN that tells whether a row comes, and that row's values; further columns are ignored
 * @param setsKey whether a row that comes may have another primary key than the one that goes
 * @param findsAbsent whether rows come because a search by other columns than the key found none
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

  /** Streams the rows that come, and on the way adds those that go to a set. */
  public Operator split(TableSnapshot table, AddressSet going, Cancellation cancellation) {
    int width = table.columns().size();
    return Streams.map(
        rows,
        cancellation,
        batch -> {
          if (!going.addAll(batch.column(0).longs())) {
            throw SqlState.TOO_MANY_ROWS.error(
                "The statement would change a row of table "
                    + table.location()
                    + " twice; make sure that one source row at most matches it");
          }
          LongColumn keep = batch.column(1).longs();
          int[] kept = new int[batch.size()];
          int count = 0;
          for (int row = 0; row < kept.length; row++) {
            if (keep.values()[row] != 0 && !keep.isNull(row)) {
              kept[count++] = row;
            }
          }
          if (count == 0) {
            return new Batch(List.of(), 0);
          }
          Batch values =
              new Batch(batch.columns().subList(FIRST_VALUE, FIRST_VALUE + width), kept.length);
          return (count == kept.length ? values : values.take(kept, count)).decode();
        });
  }

  /**
   * Streams the changes into the table's files, and commits them as one version, if there are any.
   */
  public void commit(TableSnapshot table, ExecutionContext context) {
    AddressSet going = new AddressSet();
    try (Operator all = rows;
        NewKeys keys = newKeys(table, context)) {

      Operator coming =
          Streams.map(
              split(table, going, context.cancellation()),
              context.cancellation(),
              batch -> {
                keys.add(batch);
                return batch;
              });
      Runnable check =
          () -> {
            keys.checkDistinct();
            keys.checkAbsent(table, going);
          };
      RowCommit.Effect effect =
          new RowCommit.Effect(going, checksKey(table) ? () -> keys : null, findsAbsent);
      NewFragments written = Commits.run(table, coming, effect, check, context);
      if (written != null) {
        keys.storedIn(written);
      }
    }
  }

  public boolean checksKey(TableSnapshot table) {
    return setsKey && !table.primaryKey().isEmpty();
  }

  public NewKeys newKeys(TableSnapshot table, ExecutionContext context) {
    return new NewKeys(
        table.location(), table.columns(), setsKey ? table.primaryKey() : List.of(), context);
  }
}
