package io.lancejdbc.parser;

import io.lancejdbc.storage.Constraint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constraint as a statement writes it, for a column or for the table. */
public sealed interface ConstraintSyntax {
  /** Returns null if the statement gives it no name. */
  @Nullable String name();

  /** {@code PRIMARY KEY}. */
  record PrimaryKey(@Override @Nullable String name, List<String> columns)
      implements ConstraintSyntax {}

  /** {@code UNIQUE}. */
  record Unique(@Override @Nullable String name, List<String> columns)
      implements ConstraintSyntax {}

  /** {@code CHECK}, with the SQL text of its condition. */
  record Check(@Override @Nullable String name, String condition) implements ConstraintSyntax {}

  /** {@code FOREIGN KEY} or {@code REFERENCES}; no columns of the parent mean its primary key. */
  record ForeignKey(
      @Override @Nullable String name,
      List<String> columns,
      TableReference parent,
      List<String> parentColumns,
      Constraint.Action onDelete,
      Constraint.Action onUpdate,
      boolean deferred)
      implements ConstraintSyntax {}
}
