package io.lancejdbc.parser;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A statement about a table's versions and files. A version is given as a query that reads it. */
public sealed interface Maintenance extends SqlStatement {
  TableReference table();

  /** What SHOW lists of a table. */
  enum Listing {
    PROPERTIES,
    VERSIONS,
    TAGS,
    BRANCHES,
    INDEXES
  }

  /** {@code SHOW VERSIONS FROM table} and its relatives. */
  record Show(Listing listing, TableReference table) implements Maintenance {}

  /** {@code ALTER TABLE t CREATE [OR REPLACE] TAG | BRANCH name [AS OF VERSION version]}. */
  record NameVersion(
      TableReference table,
      boolean branch,
      String name,
      boolean orReplace,
      boolean ifNotExists,
      @Override @Nullable Query query)
      implements Maintenance {}

  /** {@code ALTER TABLE t DROP TAG | BRANCH name}. */
  record DropVersionName(TableReference table, boolean branch, String name, boolean ifExists)
      implements Maintenance {}

  /** {@code RESTORE TABLE t TO VERSION | TIMESTAMP AS OF point}. */
  record Restore(TableReference table, @Override Query query) implements Maintenance {}

  /** {@code OPTIMIZE table}. */
  record Optimize(TableReference table) implements Maintenance {}

  /** {@code VACUUM table [RETAIN n unit]}. */
  record Vacuum(TableReference table, @Nullable Duration retain) implements Maintenance {}
}
