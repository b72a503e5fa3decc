package io.lancejdbc.command.show;

import static io.lancejdbc.command.show.ShowCreateTable.name;
import static io.lancejdbc.command.show.ShowCreateTable.names;

import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.table.ForeignKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Spells constraints and declared indexes so that they parse. */
final class ConstraintSql {
  private ConstraintSql() {}

  /** Returns the constraints of a table that concern no other. */
  static List<String> ownOf(Relation table) {
    List<String> clauses = new ArrayList<>();
    for (Constraint constraint : Constraints.listOf(table)) {
      if (constraint instanceof Constraint.PrimaryKey) {
        boolean usual =
            constraint.name().equals(Constraints.primaryKeyName(table.location().name()));
        clauses.add(
            (usual ? "" : label(constraint)) + "PRIMARY KEY " + names(constraint.columns()));
      } else if (constraint instanceof Constraint.Unique) {
        clauses.add(label(constraint) + "UNIQUE " + names(constraint.columns()));
      } else if (constraint instanceof Constraint.Check check) {
        clauses.add(label(check) + "CHECK (" + check.condition() + ")");
      }
    }
    return clauses;
  }

  static String foreignKey(ForeignKeys.Link link, String parent) {
    Constraint.ForeignKey key = link.key();
    return label(key)
        + "FOREIGN KEY "
        + names(key.columns())
        + " REFERENCES "
        + parent
        + " "
        + names(link.parentColumns())
        + action("DELETE", key.onDelete())
        + action("UPDATE", key.onUpdate())
        + key.timing().clause();
  }

  static String index(Constraint.Index index, String table) {
    return (index.isUnique() ? "CREATE UNIQUE INDEX " : "CREATE INDEX ")
        + name(index.name())
        + " ON "
        + table
        + index.parts().stream()
            .map(part -> part.isColumn() ? name(part.text()) : part.text())
            .collect(Collectors.joining(", ", " (", ")"))
        + (index.where() == null ? "" : " WHERE " + index.where());
  }

  private static String label(Constraint constraint) {
    return "CONSTRAINT " + name(constraint.name()) + " ";
  }

  private static String action(String event, Constraint.Action action) {
    return action == Constraint.Action.NO_ACTION ? "" : " ON " + event + " " + action.sql();
  }
}
