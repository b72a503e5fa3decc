package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.InMemoryTable;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.sdk.write.CommitAttempt;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.server.ServerDefinitions;
import io.lancejdbc.storage.server.ServerStatements;
import io.lancejdbc.storage.server.ServerTable;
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

/** The changes to a whole table that write no data. Each fails with 40001 if a rival was first. */
public final class TableEdits {
  private TableEdits() {}

  /** Removes every row, and keeps the columns and the definitions of indexes. */
  public static void truncate(TableSnapshot table, Cancellation cancellation) {
    if (table instanceof ServerTable served) {
      new ServerStatements(served).delete(Constant.TRUE);
    } else if (table instanceof InMemoryTable held) {
      held.truncate();
    } else if (NativeTable.of(table).snapshot().rowCount() > 0) {
      commit(table, cancellation, TableEdits::deleteAll);
    }
  }

  public static void setComment(
      TableSnapshot table, @Nullable String comment, Cancellation cancellation) {
    if (table instanceof ServerTable served) {
      new ServerDefinitions(served).setComment(comment);
    } else {
      commit(table, cancellation, dataset -> commentUpdate(dataset, comment));
    }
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
      TableSnapshot table, Cancellation cancellation, Function<Dataset, Operation> operation) {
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
