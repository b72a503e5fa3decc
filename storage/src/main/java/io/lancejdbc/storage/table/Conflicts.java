package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;

/** The errors of a write that met another writer, or was interrupted while it waited for one. */
public final class Conflicts {
  private Conflicts() {}

  /** Returns the error, {@code 40001}, whose message says what the other writer did. */
  public static QueryException conflict(TableLocation table, String otherDid) {
    return SqlState.CONFLICT
        .error("Table " + table + " was not changed, because another writer " + otherDid)
        .about(table.toString())
        .withRemedy("try again");
  }

  /** Returns the error, {@code 40001}, for a table that must not have changed since it was read. */
  public static QueryException changed(TableLocation table) {
    return SqlState.CONFLICT
        .error("Another writer changed table " + table + " meanwhile")
        .about(table.toString())
        .withRemedy("try again");
  }

  public static QueryException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return SqlState.CANCELLED.error("The thread was interrupted while it wrote a table", cause);
  }
}
