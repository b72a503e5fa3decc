package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.write.CommitAttempt;
import io.lancejdbc.storage.sdk.write.LostIndexes;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.operation.Delete;
import org.lance.operation.Operation;
import org.lance.operation.UpdateConfig;
import org.lance.operation.UpdateMap;

/** Redefines a table through the SDK. */
public record DirectDefinitions(LanceSnapshot table, ExecutionContext context)
    implements Definitions {
  @Override
  public List<String> truncate() {
    List<String> lost = LostIndexes.removing(table, id -> true);
    if (table.rowCount() > 0) {
      commit(table, context.cancellation(), DirectDefinitions::deleteAll);
    }
    return lost;
  }

  @Override
  public void setComment(@Nullable String comment) {
    commit(table, context.cancellation(), dataset -> commentUpdate(dataset, comment));
  }

  @Override
  public ColumnChanges columns() {
    return new ColumnEdits(table, context);
  }

  @Override
  public long replace(TableDefinition definition, Operator rows, boolean readsItself) {
    return TableWriter.replace(table, definition, rows, readsItself, context);
  }

  /**
   * A comment lies in the schema's metadata, which a table has from its first commit. One that
   * another program put in the table's metadata would hide it.
   */
  static Operation commentUpdate(Dataset dataset, @Nullable String comment) {
    UpdateConfig.Builder update =
        UpdateConfig.builder().schemaMetadataUpdates(entry(ColumnMetadata.COMMENT, comment));
    if (dataset.getTableMetadata().containsKey(ColumnMetadata.COMMENT)) {
      update.tableMetadataUpdates(entry(ColumnMetadata.COMMENT, null));
    }
    return update.build();
  }

  /** Returns the update that sets one entry, or removes it if the value is null. */
  static UpdateMap entry(String key, @Nullable String value) {
    return UpdateMap.builder().updates(Collections.singletonMap(key, value)).build();
  }

  static void commit(
      LanceSnapshot table, Cancellation cancellation, Function<Dataset, Operation> operation) {
    TableCommit.onUnchanged(
        table,
        cancellation,
        dataset -> CommitAttempt.send(dataset, table.location(), operation.apply(dataset)));
  }

  private static Operation deleteAll(Dataset dataset) {
    List<Long> fragments =
        dataset.getFragments().stream().map(Fragment::getId).map(Long::valueOf).toList();
    return Delete.builder()
        .updatedFragments(List.of())
        .deletedFragmentIds(fragments)
        .predicate("true")
        .build();
  }
}
