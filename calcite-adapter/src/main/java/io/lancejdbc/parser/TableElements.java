package io.lancejdbc.parser;

import io.lancejdbc.engine.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Collects the columns and constraints that a table declares, while they are parsed. */
public final class TableElements {
  private final List<Definition.Column> columns = new ArrayList<>();
  private final List<ConstraintSyntax> constraints = new ArrayList<>();

  private boolean notValid;

  public void add(Definition.Column column) {
    columns.add(column);
  }

  public void add(ConstraintSyntax constraint) {
    if (constraint instanceof ConstraintSyntax.PrimaryKey && !keyOf(constraints).isEmpty()) {
      throw SqlState.INVALID_DEFINITION.error("A table has only one primary key");
    }
    constraints.add(constraint);
  }

  /** Notes a NOT VALID after the last constraint. */
  public void skipPresentRows() {
    ConstraintSyntax last = constraints.get(constraints.size() - 1);
    Clauses.refuse(
        last instanceof ConstraintSyntax.PrimaryKey || last instanceof ConstraintSyntax.Unique,
        "A key cannot be NOT VALID");
    notValid = true;
  }

  public List<Definition.Column> columns() {
    return List.copyOf(columns);
  }

  public List<ConstraintSyntax> constraints() {
    return List.copyOf(constraints);
  }

  /** Returns what adds the one element to an existing table. */
  public Alteration addition(boolean ifNotExists) {
    return columns.isEmpty()
        ? new Alteration.AddConstraint(constraints.get(0), notValid)
        : new Alteration.AddColumn(columns.get(0), constraints(), ifNotExists);
  }

  /** Returns the columns of the primary key among these constraints; none if there is none. */
  static List<String> keyOf(List<ConstraintSyntax> constraints) {
    for (ConstraintSyntax constraint : constraints) {
      if (constraint instanceof ConstraintSyntax.PrimaryKey key) {
        return key.columns();
      }
    }
    return List.of();
  }
}
