package io.lancejdbc.api;

import java.sql.SQLException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * Moves rows in and out of a connection as Arrow batches. Get it with {@code
 * connection.unwrap(LanceArrow.class)}. Every method works in the connection's schema and
 * transaction, and takes parameters as {@code PreparedStatement.setObject} does.
 */
public interface LanceArrow {
  /**
   * Runs a query. A failure while reading is an {@code IOException} whose cause is the {@code
   * SQLException}.
   *
   * @param allocator holds the batches
   * @param sql a query
   * @param parameters a value for each {@code ?}
   * @return a reader that the caller closes; closing it from another thread cancels the query
   * @throws SQLException if the query cannot start
   */
  ArrowReader query(BufferAllocator allocator, String sql, @Nullable Object... parameters)
      throws SQLException;

  /**
   * Runs a query, and gives its rows as an Arrow C stream.
   *
   * @param sql a query
   * @param parameters a value for each {@code ?}
   * @return a stream that the caller closes
   * @throws SQLException if the query cannot start
   */
  LanceStream export(String sql, @Nullable Object... parameters) throws SQLException;

  /**
   * Pins the version of the one table that a query reads, so that the query can run on each of its
   * fragments alone.
   *
   * @param sql a query that selects, computes, filters, orders and limits
   * @param parameters a value for each {@code ?}
   * @return a scan that the caller closes
   * @throws SQLException with SQLState {@code 0A000} for any other shape of query or a BLOB among
   *     its columns, and {@code 25001} if the table has uncommitted changes
   */
  LanceScan split(String sql, @Nullable Object... parameters) throws SQLException;

  /**
   * Inserts all the remaining rows of a reader, or none. Columns are matched by name, and those
   * left out take their defaults.
   *
   * @param table a name as SQL spells it
   * @param rows a reader that the caller closes
   * @return the number of rows
   * @throws SQLException as {@code INSERT} does; with SQLState {@code 58030} if the reader fails,
   *     and {@code 40001} after a conflict, which is not retried
   */
  long insert(String table, ArrowReader rows) throws SQLException;

  /**
   * Inserts the rows of an Arrow C stream as {@link #insert(String, ArrowReader)} does. The stream
   * is released, whether or not the call succeeds.
   *
   * @param table a name as SQL spells it
   * @param streamAddress the address of an {@code ArrowArrayStream} struct; any other address but 0
   *     may end the process
   * @return the number of rows
   * @throws SQLException as {@link #insert(String, ArrowReader)} does
   */
  long insert(String table, long streamAddress) throws SQLException;
}
