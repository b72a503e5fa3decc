package io.lancejdbc.engine.error;

import java.util.Locale;

/** The size limits that keep a statement from exhausting the heap or the stack. */
public enum Limit {
  CHARACTERS(perHeapUnit(10_000_000), "characters", "send large values as parameters"),
  TOKENS(perHeapUnit(500_000), "words, values and symbols", "use parameters, or split it"),
  IN_LIST(perHeapUnit(200_000), "values in an IN list", "pass one array, or join a table"),
  NESTING(5_000, "levels of brackets and operators", "simplify it"),
  QUERY_NESTING(256, "levels of subqueries and views", "keep a part in a temporary table"),
  QUERIES(12_000, "queries, counting those of views", "keep a part in a temporary table"),
  WITH_QUERIES(1_000, "WITH queries", "keep a part in a temporary table"),
  JOINED_TABLES(256, "tables in one FROM", "keep a part in a temporary table"),
  COLUMNS(10_000, "columns in a table, select list, GROUP BY or ORDER BY", "split them"),
  GROUPING_SETS(4_096, "grouping sets", "split it"),
  GROUPING_KEYS(200_000, "keys in all its grouping sets", "split it"),
  WINDOWS(500, "windows that differ in PARTITION BY or ORDER BY", "split it"),
  NAME_PARTS(256, "parts in a name", "shorten it"),
  TYPE_NESTING(64, "levels in a type", "flatten it"),
  TYPE_SIZE(100_000, "fields in a type", "split it"),
  EXPRESSION_SIZE(
      perHeapUnit(500_000),
      "terms in an expression or select list, with aliases written out",
      "simplify it");

  private static final long HEAP_UNIT_BYTES = 256L << 20;
  private static final int MAX_HEAP_UNITS = 100;

  private final int max;
  private final String things;
  private final String remedy;

  Limit(int max, String things, String remedy) {
    this.max = max;
    this.things = things;
    this.remedy = remedy;
  }

  /** A limit that protects the heap scales with the heap's size. */
  private static int perHeapUnit(int amount) {
    long units = Runtime.getRuntime().maxMemory() / HEAP_UNIT_BYTES;
    return amount * (int) Math.max(1, Math.min(units, MAX_HEAP_UNITS));
  }

  public int max() {
    return max;
  }

  public void check(long amount) {
    if (amount > max) {
      throw exceeded();
    }
  }

  public QueryException exceeded() {
    return SqlState.TOO_COMPLEX.error(
        String.format(Locale.ROOT, "The statement has more than %,d %s; %s", max, things, remedy));
  }
}
