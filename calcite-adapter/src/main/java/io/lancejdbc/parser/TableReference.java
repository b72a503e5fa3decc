package io.lancejdbc.parser;

import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.files.FileTable;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import java.util.Map;

/** A table as a statement names it. */
public sealed interface TableReference {
  /** A possibly qualified name, with each identifier unquoted and in its written case. */
  record Named(List<String> parts) implements TableReference {
    public List<String> qualifier() {
      return parts.subList(0, parts.size() - 1);
    }

    public String name() {
      return parts.get(parts.size() - 1);
    }
  }

  /** A dataset that the connection itself has found, which no SQL text can name. */
  record Direct(TableLocation location) implements TableReference {}

  /** The table whose name or path is the value of a parameter, numbered from 0. */
  record Bound(int parameter) implements TableReference {}

  /** A path or URI in single quotes. */
  record Located(String path) implements TableReference {}

  /**
   * Parquet, CSV or JSON files that a query reads.
   *
   * @param types the columns whose types are given, and not inferred
   */
  record DataFile(String path, Map<String, String> options, List<StructField> types)
      implements TableReference {}

  /**
   * An earlier version of a table.
   *
   * @param point reads no column, but may read parameters: a BIGINT for a version's number, a
   *     VARCHAR for a tag or branch, or a TIMESTAMPTZ
   */
  record Versioned(TableReference table, Expression point) implements TableReference {}

  /** Returns the data files that a path means, if it means any; any other reference as it is. */
  default TableReference asSource() {
    return this instanceof Located located && FileTable.recognizes(located.path())
        ? new DataFile(located.path(), Map.of(), List.of())
        : this;
  }
}
