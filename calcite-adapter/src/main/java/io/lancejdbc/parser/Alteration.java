package io.lancejdbc.parser;

import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an ALTER TABLE does. */
public sealed interface Alteration {
  /** {@code ADD COLUMN}. */
  record AddColumn(Definition.Column column, boolean ifNotExists) implements Alteration {}

  /** {@code DROP COLUMN}. */
  record DropColumn(String column, boolean ifExists) implements Alteration {}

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

  /** {@code SET (k = 'v')}, or {@code RESET (k)}, whose values are null. */
  record SetProperties(Map<String, @Nullable String> properties) implements Alteration {}
}
