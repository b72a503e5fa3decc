package io.lancejdbc.storage.define;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.index.IndexDeclarations;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableProperties;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a whole table, its definition and its rows, as one version. */
public final class TableWriter {
  private TableWriter() {}

  /** Creates a dataset, and returns its number of rows; 42P07 if there is one by the end. */
  public static long create(
      TableLocation location, TableDefinition table, Operator rows, ExecutionContext context) {
    NewFragments written =
        FragmentWriter.write(
            FragmentTarget.of(location, table), table.checking(location, rows, context), context);
    Committer.of(location, context)
        .creating(
            Boolean.TRUE.equals(table.options().stableRowIds()),
            draft -> overwrite(draft, table, written, Map.of()))
        .orElse(written::discard)
        .run();
    return written.rowCount();
  }

  /** Does {@link Definitions#replace}. */
  static long replace(
      LanceSnapshot old,
      TableDefinition table,
      Operator rows,
      boolean readsItself,
      ExecutionContext context) {
    TableManifest base = old.manifest();
    Boolean stable = table.options().stableRowIds();
    if (stable != null && stable != base.hasStableRowIds()) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot change stable_row_ids of table " + old.location() + "; drop it first");
    }
    Committer committer = Committer.of(old.location(), context);
    FragmentTarget target = FragmentTarget.of(old.location(), table);
    NewFragments written =
        LongWork.run(
            committer,
            old,
            () ->
                FragmentWriter.write(
                    target, table.checking(old.location(), rows, context), context));
    Committer.Edit edit =
        (draft, others) -> {
          overwrite(draft, table, written, others.latest().config());
          DirectDefinitions.removeForeignComment(draft);
          IndexDeclarations.edit(draft, List::clear);
        };
    Commit commit =
        readsItself ? committer.onUnchanged(base, edit) : committer.onLatest(base, edit);
    commit
        .orElse(written::discard)
        .orElse(() -> NewFragments.discardEmptyFolders(base.store()))
        .run();
    return written.rowCount();
  }

  private static void overwrite(
      ManifestDraft draft, TableDefinition table, NewFragments rows, Map<String, String> config)
      throws IOException {
    Schema schema = table.schema();
    draft.overwrite(
        FieldEntries.of(schema.getFields(), 0),
        schema.getCustomMetadata(),
        table.fileVersion(),
        rows.fragments());
    TableProperties.edits(table.options().properties(), config)
        .forEach(draft.metadata()::setConfig);
  }
}
