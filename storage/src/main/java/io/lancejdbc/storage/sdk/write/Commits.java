package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.InMemoryTable;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.server.ServerCommit;
import io.lancejdbc.storage.server.ServerTable;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Takes changed rows to wherever their table lies. */
public final class Commits {
  private Commits() {}

  /** Returns the fields that rows must fit, and refuses a table that cannot be changed. */
  public static List<Field> fields(TableSnapshot table) {
    return table instanceof ServerTable || table instanceof InMemoryTable
        ? table.arrowFields()
        : NativeTable.of(table).fields();
  }

  /**
   * Commits one version, and returns its new fragments if this process wrote them.
   *
   * @param check runs once all rows are read, and before they have any effect
   */
  public static @Nullable NewFragments run(
      TableSnapshot table,
      Operator coming,
      RowCommit.Effect effect,
      Runnable check,
      ExecutionContext context) {
    if (table instanceof ServerTable served) {
      ServerCommit.run(served, coming, effect, check, context);
      return null;
    }
    if (table instanceof InMemoryTable held) {
      held.commit(coming, effect.deleted(), check);
      return null;
    }
    return RowCommit.run(NativeTable.of(table), coming, effect, check, context);
  }
}
