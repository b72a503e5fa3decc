package io.lancejdbc.parser;

import io.lancejdbc.storage.Constraint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constraint or an index as a statement declares it, with names as they are written. */
public sealed interface ConstraintSyntax {
  /** Returns null for the default name. */
  @Nullable String name();

  /** {@code PRIMARY KEY}. */
  record PrimaryKey(@Override @Nullable String name, List<String> columns)
      implements ConstraintSyntax {}

  /** {@code UNIQUE}. */
  record Unique(@Override @Nullable String name, List<String> columns)
      implements ConstraintSyntax {}

  /** {@code CHECK}, with the SQL text of its condition. */
  record Check(@Override @Nullable String name, String condition) implements ConstraintSyntax {}

  /**
   * {@code FOREIGN KEY} or {@code REFERENCES}.
   *
   * @param parentColumns none for the parent's primary key
   */
  record ForeignKey(
      @Override @Nullable String name,
      List<String> columns,
      TableReference parent,
      List<String> parentColumns,
      Constraint.Action onDelete,
      Constraint.Action onUpdate,
      Constraint.Timing timing)
      implements ConstraintSyntax {}

  /**
   * An index that is only declared.
   *
   * @param parts the SQL text of each column or expression
   */
  record Index(
      @Override @Nullable String name, List<String> parts, boolean unique, @Nullable String where)
      implements ConstraintSyntax {}
}
