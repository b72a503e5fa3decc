package io.lancejdbc.parser;

import io.lancejdbc.storage.Constraint;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The parts of a statement that changes rows. */
public sealed interface ChangeSyntax {
  Target target();

  /** The table that changes. */
  record Target(TableReference table, @Nullable String alias) {}

  /** {@code column = value}, where the column may be qualified, or name a struct's field. */
  record Assignment(List<String> column, SqlNode value) {}

  /**
   * {@code INSERT}; without rows, {@code DEFAULT VALUES}; with no column in its list, {@code BY
   * NAME}.
   */
  record Insert(
      Target target,
      @Nullable List<String> columns,
      Overriding overriding,
      @Nullable SqlNode rows,
      @Nullable OnConflict onConflict)
      implements ChangeSyntax {}

  /**
   * {@code ON CONFLICT}; with neither a key nor a constraint, it means the table's own keys.
   *
   * @param key the columns or expressions that it names
   * @param keyWhere the text of the condition by which it names a partial index
   * @param replaces whether the existing row takes each value that the statement gives
   */
  record OnConflict(
      List<Constraint.Part> key,
      @Nullable String keyWhere,
      @Nullable String constraint,
      List<Assignment> assignments,
      @Nullable SqlNode where,
      boolean replaces) {
    /** Returns what {@code INSERT OR REPLACE} or {@code INSERT OR IGNORE} means. */
    public static OnConflict ofKey(boolean replaces) {
      return new OnConflict(List.of(), null, null, List.of(), null, replaces);
    }

    public boolean updates() {
      return replaces || !assignments.isEmpty();
    }
  }

  /** {@code UPDATE}. */
  record Update(
      Target target, List<Assignment> assignments, @Nullable SqlNode from, @Nullable SqlNode where)
      implements ChangeSyntax {}

  /** {@code DELETE}. */
  record Delete(Target target, @Nullable SqlNode using, @Nullable SqlNode where)
      implements ChangeSyntax {}

  /** {@code MERGE}. */
  record Merge(Target target, SqlNode source, SqlNode condition, List<When> clauses)
      implements ChangeSyntax {}

  /** Whose value of an identity column gives way in an INSERT. */
  enum Overriding {
    NONE,
    SYSTEM,
    USER
  }

  /** Which sides of a MERGE a row has. */
  enum Match {
    BOTH,
    SOURCE_ONLY,
    TARGET_ONLY
  }

  /** What a clause of MERGE does. */
  enum Action {
    UPDATE,
    DELETE,
    INSERT,
    NOTHING
  }

  /**
   * A clause of MERGE, with the assignments of an UPDATE or the columns and values of an INSERT.
   *
   * @param star whether each column takes the source's column of its name instead
   */
  record When(
      Match match,
      @Nullable SqlNode condition,
      Action action,
      List<Assignment> assignments,
      @Nullable List<String> columns,
      Overriding overriding,
      List<SqlNode> values,
      boolean star) {}
}
