package io.lancejdbc.parser;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Identity.Generation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that creates, changes or drops a schema, table, view or index. */
public sealed interface Definition extends SqlStatement {
  /**
   * A declared column. One of the primary key is NOT NULL whether or not it says so.
   *
   * @param defaultValue the SQL text of its default
   */
  record Column(
      String name,
      DataType type,
      boolean notNull,
      @Nullable String defaultValue,
      @Nullable String comment,
      @Nullable Identity identity) {}

  /** How a column gets its values from a sequence, and that sequence's options. */
  record Identity(Generation generation, Map<String, String> options) {
    public static final Identity SERIAL = new Identity(Generation.SERIAL, Map.of());
  }

  /** {@code CREATE SCHEMA}. */
  record CreateSchema(List<String> name, boolean ifNotExists, Map<String, String> options)
      implements Definition {}

  /** {@code DROP SCHEMA}. */
  record DropSchema(List<String> name, boolean ifExists, boolean cascade) implements Definition {}

  /**
   * {@code CREATE TABLE}, with columns or a query or both.
   *
   * @param labels the names, without types, that the query's first columns take
   */
  record CreateTable(
      List<String> name,
      boolean orReplace,
      boolean temporary,
      boolean ifNotExists,
      List<Column> columns,
      List<ConstraintSyntax> constraints,
      List<String> labels,
      @Nullable String comment,
      Map<String, String> options,
      @Override @Nullable Query query,
      boolean withData)
      implements Definition {}

  /** {@code CREATE EXTERNAL TABLE}. */
  record CreateExternalTable(
      List<String> name,
      boolean ifNotExists,
      List<Column> columns,
      List<ConstraintSyntax> constraints,
      String location,
      Map<String, String> options)
      implements Definition {
    public List<String> primaryKey() {
      return TableElements.keyOf(constraints);
    }
  }

  /** {@code CREATE VIEW}, with the text of its query. */
  record CreateView(
      List<String> name,
      boolean orReplace,
      boolean temporary,
      boolean ifNotExists,
      List<String> labels,
      Query body,
      String text)
      implements Definition {}

  /** {@code DROP TABLE}. */
  record DropTable(List<List<String>> names, boolean ifExists, boolean cascade)
      implements Definition {}

  /** {@code TRUNCATE TABLE}. */
  record Truncate(List<TableReference> tables, boolean restartIdentity, boolean cascade)
      implements Definition {}

  /** {@code ALTER TABLE}. */
  record AlterTable(TableReference table, boolean ifExists, List<Alteration> alterations)
      implements Definition {}

  /** {@code COMMENT ON TABLE} or {@code COMMENT ON COLUMN}; no text removes the comment. */
  record Comment(TableReference table, @Nullable String column, @Nullable String text)
      implements Definition {}

  /**
   * A column of an index, or an expression.
   *
   * @param path a column's name and then struct fields; empty for any other expression
   */
  record IndexColumn(String text, List<String> path, @Nullable String operatorClass) {}

  /** {@code CREATE INDEX}; its name may have a schema, or no parts at all. */
  record CreateIndex(
      List<String> name,
      boolean unique,
      boolean ifNotExists,
      TableReference table,
      @Nullable String method,
      List<IndexColumn> columns,
      Map<String, String> options,
      @Nullable String where)
      implements Definition {}

  /** {@code DROP INDEX}; without a table, its name may have a schema. */
  record DropIndex(
      List<List<String>> names, boolean ifExists, @Nullable TableReference table, boolean cascade)
      implements Definition {}

  /** {@code ALTER INDEX name RENAME TO newName}. */
  record RenameIndex(
      List<String> name, boolean ifExists, @Nullable TableReference table, String newName)
      implements Definition {}

  /** {@code REINDEX}; without an index's name, of a whole table. */
  record Reindex(List<String> index, @Nullable TableReference table) implements Definition {}

  /** {@code CREATE}, {@code DROP} or {@code COMMENT ON EXTENSION}. */
  record Extensions(List<String> names, boolean creates, boolean ifExists) implements Definition {}
}
