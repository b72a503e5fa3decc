package io.lancejdbc.storage.commit;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;

/** Is told of the commits of a connection's statements. */
public interface CommitWatcher {
  /** Runs in the committing thread, so it must be quick, and must not fail. */
  void committed(TableLocation table, TableManifest published, ExecutionContext context);

  /** Tells whether commits to the catalog have left work that is not done yet. */
  boolean isBusy();
}
