package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.NativeThreads;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.write.CommitAttempt;
import io.lancejdbc.storage.sdk.write.FirstCommit;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.sdk.write.SdkColumns;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.sdk.write.VersionGate;
import io.lancejdbc.storage.sdk.write.WriteFailures;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.storage.table.TableOptions;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.lance.CommitBuilder;
import org.lance.Dataset;
import org.lance.operation.Operation;

/** Writes a whole table, its definition and its rows, as one version. */
public final class TableWriter {
  private TableWriter() {}

  /** Creates a dataset, and returns its number of rows; 42P07 if there is one by the end. */
  public static long create(
      TableLocation location, TableDefinition table, Operator rows, ExecutionContext context) {
    NativeRuntime.checkLibrary("create table " + location);
    NewFragments fragments =
        FragmentWriter.write(FragmentTarget.of(location, table), rows, context);
    WriteFailures.awaitOutcome(
        location,
        NativeThreads.start(
            () -> {
              CommitBuilder commit =
                  new CommitBuilder(location.uri(), SharedAllocator.get())
                      .useStableRowIds(Boolean.TRUE.equals(table.options().stableRowIds()));
              return FirstCommit.send(
                  inFormatOf(table, commit), fragments, operation(table, fragments, false));
            }));
    return fragments.rowCount();
  }

  /**
   * Replaces a table, whose earlier versions stay, and returns the number of rows.
   *
   * @param readsItself whether the rows come from the table, so that a concurrent change would be
   *     lost
   */
  static long replace(
      LanceSnapshot old,
      TableDefinition table,
      Operator rows,
      boolean readsItself,
      ExecutionContext context) {
    Cancellation cancellation = context.cancellation();
    Boolean stable = table.options().stableRowIds();
    if (stable != null && !stable.equals(old.call(cancellation, Dataset::hasStableRowIds))) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot change stable_row_ids of table " + old.location() + "; drop it first");
    }
    NewFragments fragments =
        FragmentWriter.write(FragmentTarget.of(old.location(), table), rows, context);
    commit(
        old,
        fragments,
        readsItself,
        cancellation,
        dataset -> {
          long version = overwrite(dataset, table, fragments, readsItself);
          // An overwrite keeps the table's metadata, where another program may have put a comment.
          if (dataset.getTableMetadata().containsKey(ColumnMetadata.COMMENT)) {
            String comment = table.schema().getCustomMetadata().get(ColumnMetadata.COMMENT);
            dataset.checkoutLatest();
            try {
              CommitAttempt.send(
                  dataset, old.location(), DirectDefinitions.commentUpdate(dataset, comment));
            } catch (QueryException e) {
              // Any other state would have the statement run again, or look as if nothing changed.
              throw SqlState.COMMIT_OUTCOME_UNKNOWN.error(
                  "Table " + old.location() + " is replaced, but may have its old comment", e);
            }
          }
          return version;
        });
    return fragments.rowCount();
  }

  /** Writes a table's own rows again under a changed definition. */
  static void rewrite(
      LanceSnapshot old, TableDefinition table, Operator rows, ExecutionContext context) {
    NewFragments fragments =
        FragmentWriter.write(FragmentTarget.of(old.location(), table), rows, context);
    commit(
        old,
        fragments,
        true,
        context.cancellation(),
        dataset -> overwrite(dataset, table, fragments, true));
  }

  private static void commit(
      LanceSnapshot old,
      NewFragments fragments,
      boolean unchanged,
      Cancellation cancellation,
      Function<Dataset, Long> commit) {
    AtomicBoolean sent = new AtomicBoolean();
    Function<Dataset, Long> sending =
        dataset -> {
          sent.set(true);
          return commit.apply(dataset);
        };
    try {
      if (unchanged) {
        TableCommit.onUnchanged(old, cancellation, sending);
      } else {
        // Once begun, a commit is waited for.
        TableLocks.whenIdle(
            old.location(),
            cancellation,
            () -> TableCommit.onLatest(old, new Cancellation(), sending));
      }
    } catch (QueryException e) {
      if (!sent.get()) {
        fragments.discard();
      }
      throw e;
    }
  }

  /**
   * Lance lets an overwrite pass another process's commit, which would be lost if the new rows were
   * made from the old. Where no gate prevents that, the commit is brought back afterwards.
   */
  private static long overwrite(
      Dataset dataset, TableDefinition table, NewFragments fragments, boolean failOnConflict) {
    boolean hadRowsPerFile = dataset.getConfig().containsKey(TableOptions.ROWS_PER_FILE_KEY);
    Operation operation = operation(table, fragments, hadRowsPerFile);
    if (failOnConflict && VersionGate.canGuard(fragments.location())) {
      try {
        return VersionGate.send(
            commit -> inFormatOf(table, commit), dataset, fragments.location(), operation);
      } catch (QueryException e) {
        if (e.state() != SqlState.COMMIT_OUTCOME_UNKNOWN) {
          fragments.discard();
        }
        throw e;
      }
    }
    long version =
        CommitAttempt.send(
            inFormatOf(table, new CommitBuilder(dataset)),
            dataset,
            fragments.location(),
            operation);
    if (failOnConflict && version > dataset.version() + 1) {
      restoreOverwritten(dataset, fragments.location(), version - 1);
      throw Conflicts.changed(fragments.location());
    }
    return version;
  }

  /** The overwrite has happened, so a failure here must not look as if nothing changed. */
  private static void restoreOverwritten(Dataset dataset, TableLocation table, long version) {
    try (Dataset overwritten = dataset.checkoutVersion(version)) {
      overwritten.restore();
    } catch (Exception e) {
      throw SqlState.COMMIT_OUTCOME_UNKNOWN.error(
          "Table "
              + table
              + " was rewritten over another writer's change; if that is missing, run"
              + " RESTORE TABLE "
              + table
              + " TO VERSION AS OF "
              + version,
          WriteFailures.translate(table, e));
    }
  }

  private static Operation operation(
      TableDefinition table, NewFragments fragments, boolean resetRowsPerFile) {
    boolean configured =
        resetRowsPerFile || table.rowsPerFile() != TableOptions.DEFAULT_ROWS_PER_FILE;
    Map<String, String> config =
        Map.of(TableOptions.ROWS_PER_FILE_KEY, String.valueOf(table.rowsPerFile()));
    return SchemaOperations.overwrite(
        fragments.forSdk(), SdkColumns.withoutIds(table.schema()), configured ? config : null);
  }

  /** A commit has its own spelling of file versions. */
  private static CommitBuilder inFormatOf(TableDefinition table, CommitBuilder commit) {
    return commit.storageFormat("v" + table.fileVersion().replace('.', '_'));
  }
}
