package io.lancejdbc.storage.upkeep;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.format.commit.Fold;
import io.lancejdbc.format.commit.UpkeepClaim;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.NativeTables;
import io.lancejdbc.storage.sdk.index.IndexRefresh;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.Warnings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Updates the indexes of a table that are due, in one version each. It moves no row, so it
 * conflicts with no transaction.
 */
final class UpkeepPass {
  private static final Logger LOG = LoggerFactory.getLogger(UpkeepPass.class);
  private static final int MAX_CONFLICTS = 3;

  private final TableLocation location;
  private final ExecutionSettings settings;
  private final Clones clones;
  private final Cancellation cancellation;
  private int conflicts;

  UpkeepPass(TableLocation location, ExecutionContext statement, Cancellation cancellation) {
    this.location = location;
    this.clones = statement.service(Clones.class);
    this.settings = statement.settings();
    this.cancellation = cancellation;
  }

  /** Does what can be done now, and returns the latest version; null if the table is gone. */
  @Nullable TableManifest run() {
    try (NativeTables tables = new NativeTables()) {
      try (LanceSnapshot table = tables.open(location, null, cancellation)) {
        update(table);
      }
      try (LanceSnapshot table = tables.open(location, null, cancellation)) {
        return table.manifest();
      }
    } catch (IOException | QueryException e) {
      LOG.debug("The indexes of table {} stay as they are: {}", location, e.toString());
      return null;
    }
  }

  private void update(LanceSnapshot table) throws IOException {
    Backlog backlog = Backlog.of(table.manifest());
    if (backlog.isEmpty()) {
      return;
    }
    TableManifest rows = Fold.withoutTinyTail(table.manifest());
    try (UpkeepClaim claim = UpkeepClaim.tryTake(rows)) {
      if (claim == null) {
        return;
      }
      for (String index : backlog.indexes()) {
        if (!update(table, rows, index)) {
          Backlog.putOff(table.manifest(), index);
        }
      }
    }
  }

  /** Returns false if it is no use to try again with these rows. */
  private boolean update(LanceSnapshot table, TableManifest rows, String index) {
    Warnings warnings = new Warnings(warning -> LOG.debug("Table {}: {}", location, warning));
    Map<Class<?>, Object> services = Map.of(Clones.class, clones, Warnings.class, warnings);
    try (ExecutionContext context =
        new ExecutionContext(settings, List.of(), cancellation, services)) {
      return IndexRefresh.catchUp(table, rows, index, context);
    } catch (QueryException e) {
      cancellation.check();
      if (e.state() == SqlState.CONFLICT) {
        return ++conflicts < MAX_CONFLICTS;
      }
      return giveUp(index, e);
    } catch (RuntimeException e) {
      return giveUp(index, e);
    }
  }

  private boolean giveUp(String index, RuntimeException failure) {
    LOG.warn("Index {} of table {} is not updated: {}", index, location, failure.getMessage());
    return false;
  }
}
