package io.lancejdbc.query;

import java.util.List;

/** A value that an expression can name. Few rows share a value of a key. */
record Term(String sql, Kind kind, boolean key) {
  Term(String sql, Kind kind) {
    this(sql, kind, false);
  }

  Term of(String alias) {
    return new Term(alias + "." + sql, kind, key);
  }

  Term repeated() {
    return new Term(sql, kind);
  }

  /** Whether a subquery can name it: a qualified column, not an aggregate or a merged column. */
  boolean isColumn() {
    return sql.matches("\\w+\\.\\w+");
  }

  static String list(List<Term> terms) {
    return String.join(", ", terms.stream().map(Term::sql).toList());
  }
}
