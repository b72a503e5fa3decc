package io.lancejdbc.api;

import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;

/** A query of one version of a table, with one partition for each fragment. Any thread may call. */
public interface LanceScan extends AutoCloseable {
  /**
   * Returns the version that every partition reads.
   *
   * @return a number for {@code VERSION AS OF}
   */
  long version();

  /**
   * Lists the partitions.
   *
   * @return the ids of the fragments that have rows, in stored order
   */
  List<Integer> fragments();

  /**
   * Describes the result.
   *
   * @return the schema of every partition, even if there is none
   */
  Schema schema();

  /**
   * Runs the query as if the table had only one fragment, so that its order, limit and offset apply
   * within that fragment.
   *
   * @param fragment one of {@link #fragments}
   * @param batchSize the maximum number of rows in a batch
   * @return a stream that the caller closes, and that may outlive this scan
   * @throws SQLException if this scan is closed, or an argument is out of range
   */
  LanceStream export(int fragment, int batchSize) throws SQLException;

  /** Releases the version. Open streams stay readable, and closing again does nothing. */
  @Override
  void close();
}
