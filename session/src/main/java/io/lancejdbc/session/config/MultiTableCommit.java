package io.lancejdbc.session.config;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.joint.CatalogCommits;

/** The values of {@code multi_table_commit}: when a transaction may change a second table. */
public enum MultiTableCommit {
  /** If both commit or neither. */
  ATOMIC,
  SEQUENTIAL,
  REFUSE;

  /** Refuses a write to a table in a transaction that has changed another. */
  public void check(TableLocation table, TableLocation changed, CatalogCommits commits) {
    if (this == SEQUENTIAL || (this == ATOMIC && commits.joins(changed, table))) {
      return;
    }
    throw SqlState.REFUSED_IN_TRANSACTION
        .error(
            "Cannot write to table "
                + table
                + " in a transaction that has changed "
                + changed
                + (this == REFUSE
                    ? ", since multi_table_commit is refuse"
                    : ", since no catalog can commit the two together"))
        .about(table.toString())
        .withRemedy("commit first, or give up atomicity with multi_table_commit=sequential");
  }
}
