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
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.rows.RowChecks;
import io.lancejdbc.storage.rows.RowOrigins;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one statement to one table.
 *
 * @param rows for each changed row, the BIGINT address of the row to delete (NULL for none), a
 *     BOOLEAN that tells whether a row is inserted, and that row's values; further columns are
 *     ignored
 * @param setsKey whether an inserted row may have another primary or unique key than the deleted
 *     one
 * @param findsAbsent whether rows are inserted because a search by other columns than the key found
 *     none
 * @param assigned the only columns that change, if all rows are updated; else null
 */
public record RowChanges(
    Operator rows,
    Kind kind,
    boolean setsKey,
    boolean findsAbsent,
    @Nullable List<Integer> assigned) {
  public static final int FIRST_VALUE = 2;

  /** What is known to become of the rows. */
  public enum Kind {
    INSERT,
    DELETE,
    ANY
  }

  /** Returns the changes that add whole rows. */
  public static RowChanges inserting(Operator wholeRows, Cancellation cancellation) {
    return new RowChanges(
        Streams.map(wholeRows, cancellation, RowChanges::insertions),
        Kind.INSERT,
        true,
        false,
        null);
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
                .prepare(delta(table, keys, UnaryOperator.identity(), context), context)) {
      change.publish();
    }
  }

  /** Returns an empty collection for {@link #delta}, for the caller to close. */
  public NewKeys newKeys(Relation table, ExecutionContext context) {
    List<Constraint> keys = setsKey ? Constraints.listOf(table) : List.of();
    return new NewKeys(
        table.location(),
        table.columns(),
        keys.stream().filter(key -> maySet(table, key.columns())).toList(),
        context);
  }

  /** Tells whether a row may get a new value in one of some columns. */
  public boolean maySet(Relation table, List<String> columns) {
    return kind != Kind.DELETE && concerns(table, columns);
  }

  /** Tells whether a row may lose its value of one of some columns. */
  public boolean mayRemove(Relation table, List<String> columns) {
    return kind != Kind.INSERT && concerns(table, columns);
  }

  private boolean concerns(Relation table, List<String> columns) {
    return assigned == null
        || assigned.stream().anyMatch(i -> columns.contains(table.columns().get(i).name()));
  }

  /** Tells whether the changes may break a foreign key of or to their table. */
  public boolean concernForeignKeys(Relation table) {
    Constraints all = table.constraints();
    return all.hasReferences()
        && (all.foreignKeys().stream().anyMatch(key -> maySet(table, key.columns()))
            || all.referrers().stream().anyMatch(half -> mayRemove(table, half.columns())));
  }

  /** Returns these changes with another stream of the same rows. */
  public RowChanges with(Operator same) {
    return new RowChanges(same, kind, setsKey, findsAbsent, assigned);
  }

  /**
   * Divides the changes into inserted rows and deleted addresses, and checks all constraints but
   * foreign keys.
   *
   * @param convert is applied to the inserted rows before their keys are collected
   */
  public RowDelta delta(
      Table table, NewKeys keys, UnaryOperator<Batch> convert, ExecutionContext context) {
    RowChecks checks =
        new RowChecks(
            table.location(),
            table.arrowFields(),
            table.columns(),
            table.constraints().checkReadable(table.location()).declared(),
            context);
    AddressSet deleted = new AddressSet();
    RowOrigins origins =
        assigned != null || table.base().writer().keepsRowIds() ? new RowOrigins() : null;
    int width = table.columns().size();
    int[] computed = IntStream.range(0, width).filter(table::isComputed).toArray();
    UnaryOperator<Batch> split =
        batch -> {
          if (!deleted.addAll(batch.column(0).longs())) {
            throw SqlState.TOO_MANY_ROWS
                .error("The statement would change a row of table " + table.location() + " twice")
                .about(table.location().toString())
                .withRemedy("make sure that one source row at most matches it");
          }
          Batch inserted = inserted(batch, width, origins);
          for (int column : inserted.size() == 0 ? new int[0] : computed) {
            checkLeftEmpty(table, batch, column);
          }
          if (inserted.size() > 0) {
            inserted = convert.apply(inserted);
            checks.test(inserted);
            keys.add(inserted);
          }
          return inserted;
        };
    Runnable check =
        () -> {
          keys.checkDistinct();
          keys.checkAbsent(table, deleted);
        };

    return new RowDelta(
        Streams.map(rows, context.cancellation(), split),
        deleted,
        check,
        keys.checksNothing() ? null : () -> keys,
        findsAbsent,
        origins);
  }

  /** An updated row carries its computed values along, and a new one has none yet. */
  private static void checkLeftEmpty(Relation table, Batch changes, int column) {
    LongColumn addresses = changes.column(0).longs();
    HeapColumn values = changes.column(FIRST_VALUE + column).decode();
    for (int row = 0; row < changes.size(); row++) {
      if (addresses.isNull(row) && !values.isNull(row)) {
        throw table.computedColumn(column);
      }
    }
  }

  private static Batch inserted(Batch changes, int width, @Nullable RowOrigins origins) {
    LongColumn inserts = changes.column(1).longs();
    int[] kept = new int[changes.size()];
    int count = 0;
    for (int row = 0; row < kept.length; row++) {
      if (inserts.values()[row] != 0 && !inserts.isNull(row)) {
        kept[count++] = row;
      }
    }
    if (origins != null) {
      LongColumn addresses = changes.column(0).longs();
      for (int i = 0; i < count; i++) {
        origins.add(addresses.isNull(kept[i]) ? RowOrigins.NONE : addresses.values()[kept[i]]);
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
