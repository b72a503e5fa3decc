package io.lancejdbc.parser;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** What a change gives back of each row: its RETURNING clause, or the keys that JDBC asks for. */
public sealed interface Returning {
  /** The select list after {@code RETURNING}. */
  record Items(List<SqlNode> items) implements Returning {}

  /** Columns of the changed table, by name. */
  record Named(List<String> columns) implements Returning {}

  /** Columns of the changed table, counted from 1. */
  record Numbered(List<Integer> columns) implements Returning {}

  /** The columns whose generated values identify a new row; the table may have none. */
  record Generated() implements Returning {}
}
