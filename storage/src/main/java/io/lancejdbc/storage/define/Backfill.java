package io.lancejdbc.storage.define;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.rows.StoredFields;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.ColumnUpdate;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.PreparedChange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An update of some columns in most rows, which writes those columns alone. */
public final class Backfill implements ColumnUpdate {
  /**
   * Fewer rows are rewritten whole in no time, and that leaves other rows to other transactions.
   */
  private static final int MIN_ROWS_WITHOUT_INDEX = 1_000;

  private final LanceSnapshot table;
  private final List<Integer> columns;

  private Backfill(LanceSnapshot table, List<Integer> columns) {
    this.table = table;
    this.columns = columns;
  }

  /** Returns null if the columns, given by position, can only be written with their rows. */
  public static @Nullable Backfill of(LanceSnapshot table, List<Integer> columns) {
    boolean possible =
        columns.size() < table.columns().size()
            && !NewFields.isLegacy(table.manifest().fileVersion())
            && columns.stream()
                .map(table.arrowFields()::get)
                .noneMatch(
                    field ->
                        isInUniqueKey(table, field.getName())
                            || StoredFields.hasNarrowDictionary(field));
    return possible ? new Backfill(table, columns) : null;
  }

  private static boolean isInUniqueKey(LanceSnapshot table, String column) {
    return Constraints.listOf(table).stream()
        .anyMatch(key -> key.isUnique() && key.columns().contains(column));
  }

  @Override
  public boolean suits(long rows) {
    return rows > table.rowCount() / 2
        && (rows >= MIN_ROWS_WITHOUT_INDEX || sparesAnIndex())
        && (rows == table.rowCount() || keepsOtherRows());
  }

  /** The values of the other rows are copied to the new files. */
  private boolean keepsOtherRows() {
    return columns.stream().map(table.arrowFields()::get).allMatch(StoredFields::isCopiedExactly);
  }

  private boolean sparesAnIndex() {
    List<TableIndex> spared = new ArrayList<>(table.indexes());
    for (int column : columns) {
      spared.removeAll(ColumnChanges.indexesOn(table, table.columns().get(column).name()));
    }
    return !spared.isEmpty();
  }

  @Override
  public @Nullable PreparedChange prepare(Operator rows, ExecutionContext context) {
    NewValues values = new NewValues(Expressions.types(table.columnsAt(columns)), context);
    PreparedChange change = null;
    try (rows) {
      if (values.addAll(rows) && suits(values.addresses().size())) {
        change = new BackfillCommit(table, columns, values, context).prepare();
      }
      return change == null ? null : change.onClose(values::close);
    } finally {
      if (change == null) {
        values.close();
      }
    }
  }
}
