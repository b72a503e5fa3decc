package io.lancejdbc.storage.define;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.ConstraintStore;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.Staging;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableProperties;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Redefines a table in its storage, over whatever rows others commit meanwhile. */
public final class DirectDefinitions implements Definitions {
  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final Committer committer;

  /** Fails with {@code 0A000} if no commit can follow the table's version. */
  public DirectDefinitions(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.context = context;
    committer = Committer.of(table.location(), context);
    committer.checkWritable(table.manifest());
  }

  @Override
  public PreparedChange truncation() {
    return committer.onLatest(
        table.manifest(),
        (draft, others) -> {
          table.checkConstraints(others.latest(), true);
          draft.rows().remove(others.latest().fragments().stream().map(Fragment::id).toList());
        });
  }

  /** A comment lies in the schema's metadata, which a table has from its first commit. */
  @Override
  public void setComment(@Nullable String comment) {
    commit(
        (draft, others) -> {
          draft.metadata().setSchemaMetadata(ColumnMetadata.COMMENT, comment);
          removeForeignComment(draft);
        });
  }

  /** A comment that another program put in the table's metadata would hide the schema's. */
  static void removeForeignComment(ManifestDraft draft) {
    if (draft.previous().tableMetadata().containsKey(ColumnMetadata.COMMENT)) {
      draft.metadata().setTableMetadata(ColumnMetadata.COMMENT, null);
    }
  }

  @Override
  public void setProperties(Map<String, @Nullable String> properties) {
    commit(
        (draft, others) ->
            TableProperties.edits(properties, others.latest().config())
                .forEach(draft.metadata()::setConfig));
  }

  @Override
  public ColumnChanges columns() {
    return new ColumnEdits(table, context);
  }

  @Override
  public ConstraintStore constraints() {
    return new ConstraintEdits(table, context);
  }

  @Override
  public Staging stage() {
    return new StagedVersions(table, committer);
  }

  @Override
  public long replace(TableDefinition definition, Operator rows, boolean readsItself) {
    return TableWriter.replace(table, definition, rows, readsItself, context);
  }

  private void commit(Committer.Edit edit) {
    committer.onLatest(table.manifest(), edit).run();
  }
}
