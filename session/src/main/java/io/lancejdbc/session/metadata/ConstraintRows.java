package io.lancejdbc.session.metadata;

import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import java.util.ArrayList;
import java.util.List;

/** The rows that the views of constraints have for one table. */
record ConstraintRows(TableName table, Relation relation, CatalogMetadata metadata) {

  /** Returns the rows of {@code table_constraints}. */
  List<InformationRow> constraints() {
    List<InformationRow> rows = new ArrayList<>();
    for (Constraint constraint : ownConstraints()) {
      String type =
          constraint instanceof Constraint.Check
              ? "CHECK"
              : constraint instanceof Constraint.PrimaryKey ? "PRIMARY KEY" : "UNIQUE";
      rows.add(
          constraint(constraint, type, Constraint.Timing.NOT_DEFERRABLE)
              .set("nulls_distinct", constraint instanceof Constraint.Unique ? true : null));
    }
    for (Reference reference : metadata.referencesFrom(relation)) {
      rows.add(constraint(reference.key(), "FOREIGN KEY", reference.key().timing()));
    }
    return rows;
  }

  private InformationRow constraint(Constraint constraint, String type, Constraint.Timing timing) {
    return row(constraint)
        .set("constraint_type", type)
        .set("is_deferrable", timing != Constraint.Timing.NOT_DEFERRABLE)
        .set("initially_deferred", timing == Constraint.Timing.INITIALLY_DEFERRED)
        .set("enforced", true);
  }

  /** Returns the rows of {@code key_column_usage}. */
  List<InformationRow> keyColumns() {
    List<InformationRow> rows = new ArrayList<>();
    ownConstraints().stream()
        .filter(Constraint::isUnique)
        .forEach(key -> rows.addAll(columns(key)));
    for (Reference reference : metadata.referencesFrom(relation)) {
      List<InformationRow> columns = columns(reference.key());
      for (int i = 0; i < columns.size(); i++) {
        int position = reference.parentKey().columns().indexOf(reference.parentColumns().get(i));
        rows.add(columns.get(i).set("position_in_unique_constraint", position + 1));
      }
    }
    return rows;
  }

  /** Returns the rows of {@code referential_constraints}. */
  List<InformationRow> references() {
    return metadata.referencesFrom(relation).stream()
        .map(
            reference ->
                row(reference.key())
                    .set("unique_constraint_schema", reference.parent().schema())
                    .set("unique_constraint_name", reference.parentKey().name())
                    .set("match_option", "NONE")
                    .set("update_rule", reference.key().onUpdate().sql())
                    .set("delete_rule", reference.key().onDelete().sql()))
        .toList();
  }

  /** Returns the rows of {@code check_constraints}. */
  List<InformationRow> checks() {
    return ownConstraints().stream()
        .filter(Constraint.Check.class::isInstance)
        .map(Constraint.Check.class::cast)
        .map(check -> row(check).set("check_clause", "(" + check.condition() + ")"))
        .toList();
  }

  /**
   * Returns the rows of {@code constraint_column_usage}, where a foreign key is with its parent.
   */
  List<InformationRow> usedColumns() {
    List<InformationRow> rows = new ArrayList<>();
    ownConstraints().forEach(constraint -> rows.addAll(columns(constraint)));
    for (Reference reference : metadata.referencesTo(relation)) {
      for (String column : reference.parentColumns()) {
        rows.add(
            row(reference.key())
                .set("constraint_schema", reference.child().schema())
                .set("column_name", column));
      }
    }
    return rows;
  }

  /** Returns the constraints that concern no other table. */
  private List<Constraint> ownConstraints() {
    return Constraints.listOf(relation).stream()
        .filter(
            each -> !(each instanceof Constraint.ForeignKey || each instanceof Constraint.Index))
        .toList();
  }

  private List<InformationRow> columns(Constraint constraint) {
    List<InformationRow> rows = new ArrayList<>();
    for (String column : constraint.columns()) {
      rows.add(row(constraint).set("column_name", column).set("ordinal_position", rows.size() + 1));
    }
    return rows;
  }

  private InformationRow row(Constraint constraint) {
    return new InformationRow()
        .table(table)
        .set("constraint_schema", table.schema())
        .set("constraint_name", constraint.name());
  }
}
