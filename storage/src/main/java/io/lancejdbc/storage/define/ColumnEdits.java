package io.lancejdbc.storage.define;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.FieldEdits;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexDeclarations;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Changes the columns of a table. New values go into a file of their own in each fragment, so rows
 * keep their ids, and the other columns their files and indexes.
 */
final class ColumnEdits implements ColumnChanges {
  /** Metadata that describes a field's type, encoding or id, and so does not outlive its type. */
  private static final Pattern TYPE_METADATA =
      Pattern.compile("(ARROW|lance-encoding|lance-jdbc):.*|lance:field_id");

  private final LanceSnapshot table;
  private final TableManifest base;
  private final ExecutionContext context;

  /** Gives all fields from now on. */
  private interface Redefinition {
    List<FieldEntry> apply(FieldList fields) throws IOException;
  }

  ColumnEdits(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.base = table.manifest();
    this.context = context;
  }

  @Override
  public void add(TableColumn column, Expression value) {
    if (NewFields.isLegacy(base.fileVersion())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Table "
              + table.location()
              + " has Lance's first file format; copy it with CREATE TABLE AS");
    }
    SchemaField added = numbered(NewFields.of(column, base.fileVersion()));
    boolean allNull = value instanceof Constant constant && constant.value() == null;
    if (allNull && column.nullable() && readsAsNull(column.type())) {
      commit(
          (draft, others) -> {
            checkUnused(added, others);
            draft.columns().redefine(FieldList.of(draft).plus(added), Map.of());
          });
    } else {
      write(added, value, false, fields -> fields.plus(added), draft -> {});
    }
  }

  @Override
  public List<TableIndex> drop(String column) {
    ColumnChanges.checkDroppable(table, column);
    ComputedColumns.checkNotNamed(table, column, "be dropped");
    redefine(
        fields -> fields.without(find(column)),
        old -> old.on(names -> !names.contains(column)),
        draft -> IndexDeclarations.dropColumn(draft, column));
    return ColumnChanges.indexesOn(table, column);
  }

  @Override
  public void rename(String column, String newName) {
    NewFields.checkName(newName);
    ComputedColumns.checkNotNamed(table, column, "be renamed");
    redefine(
        fields -> fields.changing(find(column), entry -> entry.setName(newName)),
        new ColumnRenaming(table.columns(), column, newName, context)::apply,
        draft -> IndexDeclarations.renameColumn(draft, column, newName));
  }

  @Override
  public List<TableIndex> setType(
      String column, DataType type, Expression value, boolean sameValues) {
    SchemaField old = find(column);
    ComputedColumns.checkRedefinable(table, old.field(), "change its type");
    Field field = retyped(old, type);
    if (sameValues && isLonger(ArrowTypes.of(old.field()), ArrowTypes.of(field))) {
      String key = FieldMetadata.PRECISION_KEY;
      setMetadata(column, key, field.getMetadata().get(key));
      return List.of();
    }
    boolean constrained =
        new ColumnRetyping(table, field, Casts.cast(value, ArrowTypes.of(field)), context).check();
    if (NewFields.isLegacy(base.fileVersion())) {
      rewriteTable(old, field, value);
      return table.indexes();
    }
    SchemaField changed = numbered(field);
    write(
        changed,
        value,
        constrained,
        fields -> fields.replacing(old, changed, base.schema().primaryKey()),
        draft -> IndexDeclarations.retypeColumn(draft, column, type));
    List<String> kept =
        table.declarations().stream()
            .filter(index -> index.path().get(0).equals(column) && index.suits(type))
            .map(IndexDeclaration::name)
            .toList();
    return ColumnChanges.indexesOn(table, column).stream()
        .filter(index -> !kept.contains(index.name()))
        .toList();
  }

  @Override
  public void dropNotNull(String column) {
    ColumnChanges.refuseKey(table, column, "admit NULL");
    ComputedColumns.checkRedefinable(table, find(column).field(), "admit NULL");
    redefine(fields -> fields.changing(find(column), entry -> entry.setNullable(true)));
  }

  @Override
  public void setNotNull(String column) {
    SchemaField field = find(column);
    ComputedColumns.checkRedefinable(table, field.field(), "refuse NULL");
    new FragmentPass(
            table, context, (fragment, rows) -> ColumnChanges.checkNoNull(rows, column, context))
        .commit(
            edit(fields -> fields.changing(field, entry -> entry.setNullable(false))), () -> {});
  }

  @Override
  public void setMetadata(String column, String key, @Nullable String value) {
    commit((draft, others) -> draft.metadata().setFieldMetadata(find(column).id(), key, value));
  }

  /** Tells whether Lance gives NULL for a column of this type that no file holds. */
  private static boolean readsAsNull(DataType type) {
    return !type.contains(TypeKind.MAP) && !type.contains(TypeKind.BLOB);
  }

  private static boolean isLonger(DataType from, DataType to) {
    return (from.kind() == TypeKind.VARCHAR || from.kind() == TypeKind.VARBINARY)
        && to.kind() == from.kind()
        && (to.precision() == 0 || (from.precision() > 0 && from.precision() < to.precision()));
  }

  private Field retyped(SchemaField column, DataType type) {
    TableColumn old = table.columns().get(position(column));
    TableColumn changed = old.withType(type);

    Field field = NewFields.of(changed, base.fileVersion());
    for (Map.Entry<String, String> entry : column.field().getMetadata().entrySet()) {
      if (!TYPE_METADATA.matcher(entry.getKey()).matches()) {
        field = NewFields.with(field, entry.getKey(), entry.getValue());
      }
    }
    return field;
  }

  /**
   * Commits a new field, whose values an expression over the present columns gives.
   *
   * @param constrained whether the values have been checked, which those of further rows would not
   */
  private void write(
      SchemaField column,
      Expression value,
      boolean constrained,
      Redefinition change,
      Committer.DraftEdit indexes) {
    Expression stored = Casts.cast(value, ArrowTypes.of(column.field()));
    List<Expression> live = List.of(table.rowAddress(), stored);
    ColumnFiles files = new ColumnFiles(table, List.of(column), context);
    new FragmentPass(
            table,
            context,
            (fragment, rows) -> files.write(fragment, RowKey.read(rows, live, null).open(context)))
        .commit(
            (draft, others) -> {
              checkUnused(column, others);
              table.checkConstraints(others.latest(), true);
              if (constrained && !others.newFragments().isEmpty()) {
                throw new CommitConflictException("added rows, which may break a constraint");
              }
              indexes.apply(draft);
              draft
                  .columns()
                  .redefine(change.apply(FieldList.of(draft)), files.filesFor(others.latest()));
            },
            files::discard);
  }

  /** The files of a legacy fragment must have equal batches, so one cannot be added. */
  private void rewriteTable(SchemaField old, Field changed, Expression value) {
    List<Field> fields = new ArrayList<>(table.arrowFields());
    List<Expression> values =
        new ArrayList<>(table.columnsAt(IntStream.range(0, fields.size()).boxed().toList()));
    fields.set(position(old), changed);
    values.set(position(old), Casts.cast(value, ArrowTypes.of(changed)));
    TableDefinition definition =
        new TableDefinition(
            new Schema(fields, base.schemaMetadata()),
            table.primaryKey(),
            table.options(context.cancellation()));
    TableWriter.replace(
        table, definition, RowKey.read(table, values, null).open(context), true, context);
  }

  private SchemaField numbered(Field field) {
    return FieldEntries.numbered(List.of(field), FieldEdits.nextFieldId(base)).get(0);
  }

  /** A column that was added and dropped meanwhile may have left its values under the same id. */
  private static void checkUnused(SchemaField column, LaterCommits others) throws IOException {
    if (FieldEdits.nextFieldId(others.latest()) > column.id()) {
      throw new CommitConflictException("altered its columns");
    }
  }

  private SchemaField find(String column) {
    return base.schema().fieldsTo(List.of(column)).get(0);
  }

  private int position(SchemaField column) {
    return base.schema().columns().indexOf(column);
  }

  private void redefine(Redefinition change) {
    commit(edit(change));
  }

  private void redefine(
      Redefinition change, UnaryOperator<Constraints> constraints, Committer.DraftEdit indexes) {
    commit(
        (draft, others) -> {
          table.checkConstraints(others.latest(), true);
          ConstraintEdits.edit(table.location(), draft, constraints);
          indexes.apply(draft);
          edit(change).apply(draft, others);
        });
  }

  private static Committer.Edit edit(Redefinition change) {
    return (draft, others) -> draft.columns().redefine(change.apply(FieldList.of(draft)), Map.of());
  }

  private void commit(Committer.Edit edit) {
    Committer.of(table.location(), context).onLatest(base, edit).run();
  }
}
