package io.lancejdbc.parser;

import io.lancejdbc.engine.type.DataType;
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
      @Nullable String comment) {}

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
      List<String> primaryKey,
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
      List<String> primaryKey,
      String location,
      Map<String, String> options)
      implements Definition {}

  /** {@code CREATE TEMP VIEW}, with the text of its query. */
  record CreateView(
      List<String> name,
      boolean orReplace,
      boolean ifNotExists,
      List<String> labels,
      Query body,
      String text)
      implements Definition {}

  /** {@code DROP TABLE} or {@code DROP VIEW}. */
  record DropTable(List<List<String>> names, boolean view, boolean ifExists)
      implements Definition {}

  /** {@code TRUNCATE TABLE}. */
  record Truncate(TableReference table) implements Definition {}

  /** {@code ALTER TABLE}. */
  record AlterTable(TableReference table, boolean ifExists, Alteration alteration)
      implements Definition {}

  /** {@code COMMENT ON TABLE} or {@code COMMENT ON COLUMN}; no text removes the comment. */
  record Comment(TableReference table, @Nullable String column, @Nullable String text)
      implements Definition {}

  /** {@code CREATE INDEX}; each column is a name and then struct fields. */
  record CreateIndex(
      @Nullable String name,
      boolean ifNotExists,
      TableReference table,
      @Nullable String method,
      List<List<String>> columns,
      Map<String, String> options)
      implements Definition {}

  /** {@code DROP INDEX}; without a table, its name may have a schema. */
  record DropIndex(List<String> name, boolean ifExists, @Nullable TableReference table)
      implements Definition {}
}
