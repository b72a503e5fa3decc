package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.rows.RowOrigins;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one commit inserts and deletes. An updated row is deleted and inserted.
 *
 * @param inserted a stream, which the writer closes
 * @param deleted addresses, complete once that stream has ended
 * @param check to be run when the stream has ended, before anything takes effect
 * @param keys gives the primary and unique keys that the table did not have before; null if no key
 *     is new
 * @param foundAbsent whether rows are inserted because a search by other columns found none
 * @param origins complete once that stream has ended; may be null unless the table keeps the ids of
 *     rows
 */
public record RowDelta(
    Operator inserted,
    AddressSet deleted,
    Runnable check,
    @Nullable Supplier<NewKeys> keys,
    boolean foundAbsent,
    @Nullable RowOrigins origins) {
  /** Returns this change with another stream of the same rows. */
  public RowDelta inserting(Operator rows) {
    return new RowDelta(rows, deleted, check, keys, foundAbsent, origins);
  }
}
