package io.lancejdbc.parser;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Identity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an ALTER TABLE does. */
public sealed interface Alteration {
  /** {@code ADD COLUMN}. */
  record AddColumn(
      Definition.Column column, List<ConstraintSyntax> constraints, boolean ifNotExists)
      implements Alteration {}

  /** {@code DROP COLUMN}. */
  record DropColumn(String column, boolean ifExists, boolean cascade) implements Alteration {}

  /** {@code RENAME COLUMN}. */
  record RenameColumn(String column, String newName) implements Alteration {}

  /** {@code RENAME TO}. */
  record RenameTable(List<String> newName) implements Alteration {}

  /** {@code ALTER COLUMN c TYPE t [USING text]}. */
  record SetType(String column, DataType type, @Nullable String using) implements Alteration {}

  /** {@code SET NOT NULL} or {@code DROP NOT NULL}. */
  record SetNullable(String column, boolean nullable) implements Alteration {}

  /** {@code SET DEFAULT text}, or {@code DROP DEFAULT}. */
  record SetDefault(String column, @Nullable String text) implements Alteration {}

  /**
   * {@code ADD [CONSTRAINT name]}, which with {@code NOT VALID} leaves the present rows unchecked.
   */
  record AddConstraint(ConstraintSyntax constraint, boolean notValid) implements Alteration {}

  /** {@code DROP CONSTRAINT}. */
  record DropConstraint(String name, boolean ifExists, boolean cascade) implements Alteration {}

  /** {@code RENAME CONSTRAINT}. */
  record RenameConstraint(String name, String newName) implements Alteration {}

  /** {@code VALIDATE CONSTRAINT}. */
  record ValidateConstraint(String name) implements Alteration {}

  /** {@code ALTER COLUMN c ADD GENERATED}. */
  record AddIdentity(String column, Definition.Identity identity) implements Alteration {}

  /** {@code ALTER COLUMN c DROP IDENTITY}. */
  record DropIdentity(String column, boolean ifExists) implements Alteration {}

  /**
   * {@code ALTER COLUMN c RESTART}, {@code SET GENERATED}, or {@code SET} with a sequence's option.
   */
  record AlterIdentity(
      String column, Identity.@Nullable Generation generation, Map<String, String> options)
      implements Alteration {}

  /** {@code SET (k = 'v')}, or {@code RESET (k)}, whose values are null. */
  record SetProperties(Map<String, @Nullable String> properties) implements Alteration {}
}
