package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.sdk.write.SdkColumns;
import io.lancejdbc.storage.table.NewFields;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.lance.Dataset;
import org.lance.FragmentMetadata;
import org.lance.fragment.DataFile;
import org.lance.operation.Operation;

/**
 * Gives one column computed values in one commit. Each fragment gets a file for that column alone,
 * so rows keep their ids, and the other columns their files and indexes.
 */
final class ColumnRewrite {
  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final List<NewFragments> written = new ArrayList<>();

  private record Layout(List<FragmentMetadata> fragments, FieldIds ids, String fileVersion) {}

  ColumnRewrite(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.context = context;
  }

  /**
   * Commits new fields.
   *
   * @param position which of them gets the values
   * @param value an expression over the table's present columns
   * @param obsolete the present column whose files are of no more use, if any is
   */
  void commit(List<Field> fields, int position, Expression value, String obsolete) {
    Layout layout = table.call(context.cancellation(), ColumnRewrite::layout);
    if (NewFields.isLegacy(layout.fileVersion())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Table "
              + table.location()
              + " has Lance's first file format; copy it with CREATE TABLE AS");
    }
    List<Field> numbered = new ArrayList<>(fields);
    List<SchemaField> column =
        FieldEntries.numbered(List.of(fields.get(position)), layout.ids().unused());
    numbered.set(position, SdkColumns.withIds(column.get(0)));
    boolean sent = false;
    try {
      List<FragmentMetadata> fragments = write(layout, column, value, obsolete);
      sent = true;
      DirectDefinitions.commit(
          table, context.cancellation(), dataset -> merge(dataset, fragments, numbered));
    } catch (QueryException e) {
      if (!sent || e.state() == SqlState.CONFLICT) {
        written.forEach(NewFragments::discard);
      }
      throw e;
    }
  }

  static Operation merge(Dataset dataset, List<FragmentMetadata> fragments, List<Field> fields) {
    return SchemaOperations.merge(
        fragments, new Schema(fields, dataset.getSchema().getCustomMetadata()));
  }

  /** Returns the plan that computes expressions over a table's columns, hidden ones included. */
  static PlanNode values(LanceSnapshot table, List<Expression> expressions) {
    List<Integer> read =
        expressions.stream()
            .flatMap(each -> Expressions.columns(each).stream().boxed())
            .distinct()
            .toList();
    List<Expression> outputs = table.columnsAt(read);
    PlanNode scan = table.scan(ScanRequest.of(outputs, null), PushdownMode.AUTO);
    return new ProjectNode(
        scan,
        expressions.stream().map(each -> Expressions.mapColumns(each, read::indexOf)).toList());
  }

  private static Layout layout(Dataset dataset) {
    return new Layout(
        Fragments.of(dataset), FieldIds.of(dataset), dataset.getLanceFileFormatVersion());
  }

  private List<FragmentMetadata> write(
      Layout layout, List<SchemaField> only, Expression value, String obsolete) {
    Field field = only.get(0).field();

    DataType type = ArrowTypes.of(field);
    FragmentTarget target =
        FragmentTarget.appending(table.location(), table.manifest()).forColumns(only);
    List<FragmentMetadata> fragments = new ArrayList<>();
    try (Operator source =
        values(table, List.of(table.rowAddress(), Casts.cast(value, type))).open(context)) {
      PhysicalRows rows = new PhysicalRows(source, type, field.isNullable());
      for (FragmentMetadata fragment : layout.fragments()) {
        NewFragments column = FragmentWriter.write(target, rows.of(fragment), context);
        written.add(column);
        if (column.fragments().size() > 1) {
          throw SqlState.NOT_SUPPORTED.error(
              "Column "
                  + SqlText.name(field.getName())
                  + " is too large for one file per fragment");
        }
        List<DataFile> files = new ArrayList<>(fragment.getFiles());
        files.removeIf(file -> layout.ids().holdsOnly(file, obsolete));
        column.forSdk().forEach(part -> files.addAll(part.getFiles()));
        fragments.add(withFiles(fragment, files));
      }
      if (!rows.isDrained()) {
        throw SqlState.INTERNAL_ERROR.error("Table " + table.location() + " was read out of order");
      }
    }
    return fragments;
  }

  private static FragmentMetadata withFiles(FragmentMetadata fragment, List<DataFile> files) {
    return new FragmentMetadata(
        fragment.getId(),
        files,
        fragment.getPhysicalRows(),
        fragment.getDeletionFile(),
        fragment.getRowIdMeta(),
        fragment.getCreatedAtVersionMeta(),
        fragment.getLastUpdatedAtVersionMeta());
  }
}
