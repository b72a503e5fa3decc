package io.lancejdbc.storage.table;

import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.storage.TableLocation;

/**
 * Holds back the commits of some definitions to one table, to publish them as one version. It takes
 * the commits of every execution that has it as a service.
 */
public interface Staging extends AutoCloseable {
  boolean covers(TableLocation table);

  /** Returns the versions as those commits see them. */
  VersionLog log();

  /** Opens the table with the changes so far. */
  Table openLatest();

  /** Fails with {@code 40001} if anyone else has committed meanwhile. */
  void publish();

  /** Removes the files that no version has come to name. */
  @Override
  void close();
}
