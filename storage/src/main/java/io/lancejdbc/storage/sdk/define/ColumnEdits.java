package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.operation.Operation;
import org.lance.operation.UpdateConfig;
import org.lance.schema.ColumnAlteration;

/**
 * Changes the columns of one version of a table. Each change is one commit, and fails with 40001
 * unless that version is still the latest. Columns go by their exact names.
 */
final class ColumnEdits implements ColumnChanges {
  /** Metadata that describes a field's type or encoding, and so does not outlive its type. */
  private static final Pattern TYPE_METADATA =
      Pattern.compile("(ARROW|lance-encoding|lance-jdbc):.*");

  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final List<Field> fields;

  ColumnEdits(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.context = context;
    this.fields = new ArrayList<>(table.arrowFields());
  }

  @Override
  public void add(TableColumn column, Expression value) {
    Field field = NewFields.of(column, read(Dataset::getLanceFileFormatVersion));
    boolean allNull = value instanceof Constant constant && constant.value() == null;
    if (allNull && column.nullable() && readsAsNull(column.type())) {
      change(dataset -> dataset.addColumns(List.of(field)));
      return;
    }
    fields.add(field);
    rewrite(fields.size() - 1, value, "");
  }

  @Override
  public List<TableIndex> drop(String column) {
    ColumnChanges.checkDroppable(table, column);
    List<TableIndex> indexes = new ArrayList<>(ColumnChanges.indexesOn(table, column));
    if (!mayLeaveFragmentEmpty(column)) {
      change(dataset -> dataset.dropColumns(List.of(column)));
      return indexes;
    }
    // Lance cannot read a fragment that has no file, so another column gets one.
    int position = position(column);
    Expression other = table.column(position == 0 ? 1 : 0);
    fields.remove(position);
    indexes.addAll(ColumnChanges.indexesOn(table, fields.get(0).getName()));
    rewrite(0, other, column);
    return indexes;
  }

  @Override
  public void rename(String column, String newName) {
    NewFields.checkName(newName);
    alter(new ColumnAlteration.Builder(column).rename(newName));
  }

  @Override
  public List<TableIndex> setType(
      String column, DataType type, Expression value, boolean sameValues) {
    int position = position(column);
    Field field = retyped(position, type);
    TypeChange change = TypeChange.between(fields.get(position), field, sameValues);
    if (change == TypeChange.METADATA) {
      setMetadata(
          column,
          FieldMetadata.PRECISION_KEY,
          field.getMetadata().get(FieldMetadata.PRECISION_KEY));
      return List.of();
    }
    fields.set(position, field);
    // Only a write of whole rows checks that keys stay distinct.
    if (change == TypeChange.TABLE || table.primaryKey().contains(column)) {
      List<TableIndex> indexes = table.indexes();
      rewriteTable(position, value);
      return indexes;
    }
    List<TableIndex> indexes = ColumnChanges.indexesOn(table, column);
    if (change == TypeChange.LANCE_CAST) {
      alter(
          new ColumnAlteration.Builder(column).castTo(TypeChange.spelledForLance(field.getType())));
    } else {
      rewrite(position, value, column);
    }
    return indexes;
  }

  @Override
  public void dropNotNull(String column) {
    ColumnChanges.refuseKey(table, column, "admit NULL");
    alter(new ColumnAlteration.Builder(column).nullable(true));
  }

  @Override
  public void setNotNull(String column) {
    int position = position(column);
    Expression value = table.column(position);
    try (Operator nulls =
        table.count(Functions.call("is_null", value), PushdownMode.AUTO).open(context)) {
      if (Objects.requireNonNull(nulls.next()).column(0).getLong(0) > 0) {
        throw SqlState.NOT_NULL_VIOLATION.error(
            "Column "
                + SqlText.name(column)
                + " of table "
                + table.location()
                + " holds NULL; update those rows first");
      }
    }
    Field old = fields.get(position);
    FieldType type = new FieldType(false, old.getType(), old.getDictionary(), old.getMetadata());
    fields.set(position, new Field(column, type, old.getChildren()));
    // The SDK's own call lets a concurrent insert of a NULL commit, after which no scan works.
    DirectDefinitions.commit(table, context.cancellation(), this::mergeFields);
  }

  @Override
  public void setMetadata(String column, String key, @Nullable String value) {
    int position = position(column);
    fields.set(position, NewFields.with(fields.get(position), key, value));
    DirectDefinitions.commit(
        table,
        context.cancellation(),
        dataset -> {
          List<Integer> ids = FieldIds.of(dataset).byColumn().get(column);
          return ids == null
              ? mergeFields(dataset)
              : UpdateConfig.builder()
                  .fieldMetadataUpdates(Map.of(ids.get(0), DirectDefinitions.entry(key, value)))
                  .build();
        });
  }

  /** Tells whether Lance gives NULL for a column of this type that no file holds. */
  private static boolean readsAsNull(DataType type) {
    return type.kind() != TypeKind.MAP
        && type.kind() != TypeKind.BLOB
        && type.fields().stream().allMatch(field -> readsAsNull(field.type()));
  }

  private boolean mayLeaveFragmentEmpty(String column) {
    FieldIds ids = read(FieldIds::of);
    return read(Fragments::of).stream()
        .anyMatch(
            fragment ->
                ids.byColumn().isEmpty()
                    ? fragment.getNumRows() == 0 || !hasValueBeside(column, fragment.getId())
                    : fragment.getFiles().stream().allMatch(file -> ids.holdsOnly(file, column)));
  }

  /** Tells whether another column has a value in a fragment, and so certainly a file there. */
  private boolean hasValueBeside(String column, int fragment) {
    Expression one = new Constant(1L, DataType.BIGINT);
    try (LanceSnapshot part = table.openFragment(fragment, context.cancellation())) {
      for (int other = 0; other < fields.size(); other++) {
        if (other == position(column)) {
          continue;
        }
        Expression value = table.column(other);
        ScanRequest first =
            new ScanRequest(
                List.of(value), Functions.call("is_not_null", value), List.of(), null, one);
        try (Operator rows = part.scan(first, PushdownMode.NEVER).open(context)) {
          if (rows.next() != null) {
            return true;
          }
        }
      }
      return false;
    }
  }

  private Field retyped(int position, DataType type) {
    TableColumn old = table.columns().get(position);
    TableColumn changed =
        new TableColumn(old.name(), type, old.nullable(), old.comment(), old.defaultValue());
    if (table.primaryKey().contains(old.name())) {
      TableDefinition.checkKeyType(changed);
    }
    Field field = NewFields.of(changed, read(Dataset::getLanceFileFormatVersion));
    for (Map.Entry<String, String> entry : fields.get(position).getMetadata().entrySet()) {
      if (!TYPE_METADATA.matcher(entry.getKey()).matches()) {
        field = NewFields.with(field, entry.getKey(), entry.getValue());
      }
    }
    return field;
  }

  private void rewriteTable(int position, Expression value) {
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      values.add(i == position ? Casts.cast(value, ArrowTypes.of(fields.get(i))) : table.column(i));
    }
    Schema schema = new Schema(fields, read(dataset -> dataset.getSchema().getCustomMetadata()));
    TableDefinition definition =
        new TableDefinition(schema, table.primaryKey(), table.options(context.cancellation()));
    TableWriter.rewrite(
        table, definition, ColumnRewrite.values(table, values).open(context), context);
  }

  private int position(String column) {
    return table.columns().stream().map(TableColumn::name).toList().indexOf(column);
  }

  private Operation mergeFields(Dataset dataset) {
    return ColumnRewrite.merge(dataset, Fragments.of(dataset), fields);
  }

  private void rewrite(int position, Expression value, String obsolete) {
    new ColumnRewrite(table, context).commit(fields, position, value, obsolete);
  }

  private void alter(ColumnAlteration.Builder alteration) {
    change(dataset -> dataset.alterColumns(List.of(alteration.build())));
  }

  private void change(Consumer<Dataset> call) {
    TableCommit.onUnchanged(
        table,
        context.cancellation(),
        dataset -> {
          call.accept(dataset);
          return dataset.version();
        });
  }

  private <T> T read(Function<Dataset, T> question) {
    return table.call(context.cancellation(), question);
  }
}
