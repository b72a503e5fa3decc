package io.lancejdbc.parser;

import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** One parsed statement. It is immutable, and may be planned any number of times. */
public interface SqlStatement {
  /** Returns the query that the statement is or contains; null if there is none. */
  default @Nullable Query query() {
    return null;
  }

  /** Returns the number of {@code ?} markers that need an argument. */
  default int parameterCount() {
    Query query = query();
    return query == null ? 0 : query.parameterCount();
  }

  /** A SELECT, VALUES, WITH or set operation, with the text that its positions refer to. */
  record Query(SqlNode node, String text, @Override int parameterCount) implements SqlStatement {
    @Override
    public Query query() {
      return this;
    }

    /** Returns what a change gives back of its rows; null for nothing, and for a query. */
    public @Nullable Returning returning() {
      return SqlExtension.syntaxOf(node) instanceof Syntax.Change change
          ? change.returning()
          : null;
    }
  }

  /**
   * An INSERT, UPDATE, DELETE or MERGE. Its query gives one row for each changed row: the address
   * of the deleted row (NULL for none), whether a row is inserted, and the values of that row.
   * DELETE gives no values. What the change returns follows, and is all that the plan's columns
   * describe.
   */
  record Change(TableReference table, @Override Query query) implements SqlStatement {
    public ChangeSyntax syntax() {
      return SqlExtension.unwrap(query.node(), Syntax.Change.class).change();
    }

    /** Returns another change of this table, with the same parameters and no WITH or RETURNING. */
    public Change with(ChangeSyntax other) {
      return with(new Syntax.Change(other, null, null));
    }

    /** Returns this change as one that gives back keys. */
    public Change with(Returning keys) {
      Syntax.Change written = SqlExtension.unwrap(query.node(), Syntax.Change.class);
      return with(new Syntax.Change(written.change(), written.with(), keys));
    }

    private Change with(Syntax.Change other) {
      SqlNode node = new SqlExtension(other, query.node().getParserPosition());
      return new Change(table, new Query(node, query.text(), query.parameterCount()));
    }
  }

  /** {@code COPY table [(columns)] FROM 'path' [(options)]}. */
  record CopyFrom(
      TableReference table,
      @Nullable List<String> columns,
      String path,
      Map<String, String> options)
      implements SqlStatement {}

  /** {@code COPY table | (query) TO 'path' [(options)]}. */
  record CopyTo(@Override Query query, String path, Map<String, String> options)
      implements SqlStatement {}

  /** {@code EXPLAIN [ANALYZE] query}. */
  record Explain(@Override Query query, boolean analyze) implements SqlStatement {}

  /** {@code ANALYZE [table, ...]}. */
  record Analyze(List<TableReference> tables) implements SqlStatement {}

  /** {@code USE schema}, also spelled {@code SET SCHEMA schema}. */
  record Use(List<String> schema) implements SqlStatement {}

  /**
   * {@code SET name = value}; without a value, {@code RESET name} or {@code SET name = DEFAULT}.
   */
  record SetProperty(String name, @Nullable String value) implements SqlStatement {}

  /** {@code SET LOCAL}, which lasts until the transaction ends. */
  record SetLocal(SetProperty setting) implements SqlStatement {}

  /** {@code SHOW name}; without a name, {@code SHOW ALL}. */
  record ShowProperty(@Nullable String name) implements SqlStatement {}

  /** {@code SHOW SCHEMAS [FROM parent]}; the list is empty without FROM. */
  record ShowSchemas(List<String> parent) implements SqlStatement {}

  /** {@code SHOW TABLES [FROM schema]}; the list is empty without FROM. */
  record ShowTables(List<String> schema) implements SqlStatement {}

  /** {@code DESCRIBE table}, also spelled {@code SHOW COLUMNS FROM table}. */
  record DescribeTable(TableReference table) implements SqlStatement {}

  /** {@code DESCRIBE query}. */
  record DescribeQuery(Query described) implements SqlStatement {}

  /** {@code SHOW CREATE TABLE table}. */
  record ShowCreateTable(TableReference table) implements SqlStatement {}
}
