package io.lancejdbc.query;

import java.util.List;

/**
 * A query or an item of FROM.
 *
 * @param identity columns that are equal only in rows that are equal altogether
 * @param rows a rough upper bound
 */
record Relation(String sql, List<Term> columns, List<Term> identity, long rows) {
  Relation(String sql, List<Term> columns, long rows) {
    this(sql, columns, columns, rows);
  }

  Relation withSql(String text) {
    return new Relation(text, columns, identity, rows);
  }

  /** Qualifies the columns. The text is left for the caller to give the alias. */
  Relation as(String alias) {
    return new Relation(
        sql,
        columns.stream().map(column -> column.of(alias)).toList(),
        identity.stream().map(column -> column.of(alias)).toList(),
        rows);
  }
}
