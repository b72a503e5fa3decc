package io.lancejdbc.command;

import io.lancejdbc.parser.TableReference;
import java.util.List;

/**
 * What a command may do, from which the session derives its guards.
 *
 * @param statement its name for messages, such as {@code DROP TABLE}
 * @param tables the existing tables that it changes
 * @param retryable whether a conflict leaves it without effect, and it can read its input again
 * @param namesPath whether it needs {@code file_access}
 */
public record Effect(
    Kind kind,
    String statement,
    List<TableReference> tables,
    boolean retryable,
    boolean namesPath) {
  public static final Effect QUERY = of(Kind.QUERY, "");
  public static final Effect UTILITY = of(Kind.UTILITY, "");
  public static final Effect TEMPORARY = of(Kind.TEMPORARY, "").withoutRetry();

  /** The kinds of command. A read-only connection refuses all but the first two. */
  public enum Kind {
    /** Reads tables, at versions that {@code max_staleness} lets queries share. */
    QUERY,
    /** Changes no table: SHOW, SET, COMMIT and the like. */
    UTILITY,
    /** Changes the rows of one table, as part of any open transaction. */
    CHANGE,
    /** Creates or drops a temporary object, which a transaction allows. */
    TEMPORARY,
    /** Creates or alters an object. A transaction allows that only for a temporary table. */
    DEFINITION,
    /** Drops tables. A transaction allows that only for temporary ones. */
    DROP,
    /** Works on a table's versions and files, which a transaction never allows. */
    MAINTENANCE
  }

  public static Effect change(TableReference table) {
    return of(Kind.CHANGE, "", table);
  }

  public static Effect definition(String statement, TableReference... tables) {
    return of(Kind.DEFINITION, statement, tables);
  }

  public static Effect drop(List<TableReference> tables) {
    return new Effect(Kind.DROP, "DROP TABLE", tables, false, false);
  }

  public static Effect maintenance(String statement, TableReference table) {
    return of(Kind.MAINTENANCE, statement, table);
  }

  private static Effect of(Kind kind, String statement, TableReference... tables) {
    return new Effect(kind, statement, List.of(tables), true, false);
  }

  public Effect withoutRetry() {
    return new Effect(kind, statement, tables, false, namesPath);
  }

  public Effect withPath() {
    return new Effect(kind, statement, tables, retryable, true);
  }
}
