package io.lancejdbc.query;

import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables that generated queries read. All have the same columns, many NULLs and edge values.
 * The larger ones have several fragments, deleted rows, and indexes that lack the last rows.
 */
final class RandomTables {
  private record Stored(Term term, String type, String spread) {}

  private record Table(String name, int rows, int fragments, String options, String... indexes) {
    Relation relation() {
      List<Term> terms = COLUMNS.stream().map(Stored::term).toList();
      return new Relation(name, terms, terms.subList(0, 1), Math.max(1, rows));
    }
  }

  /** In a formula, {@code i} is the row's number, {@code n} the table's size, {@code #} a hash. */
  private static final List<Stored> COLUMNS =
      List.of(
          key("id", Kind.INTEGER, "INTEGER", "i"),
          key("k", Kind.INTEGER, "BIGINT", "# % (n // 2 + 2)"),
          key("h", Kind.WIDE_INTEGER, "BIGINT", "(# % (n + 2) - 3) * 4294967296"),
          key("u", Kind.TEXT, "VARCHAR", "'key#' || # % (n + 2)"),
          column("a", Kind.INTEGER, "INTEGER", "# % 6"),
          column("b", Kind.INTEGER, "BIGINT", "# % 300 - 20"),
          column("i8", Kind.WIDE_INTEGER, "TINYINT", "# % 256 - 128"),
          column("i32", Kind.WIDE_INTEGER, "INTEGER", "# - 1000000000"),
          column("w", Kind.WIDE_INTEGER, "BIGINT", "# * #"),
          column("m", Kind.DECIMAL, "DECIMAL(12,2)", "(# % 90000 - 500)::INTEGER * 0.01"),
          column("x", Kind.WIDE_DECIMAL, "DECIMAL(38,10)", "# * 1.5"),
          column("f", Kind.DOUBLE, "DOUBLE", "(# % 4000 - 100) * 0.25"),
          column("g", Kind.WIDE_DOUBLE, "DOUBLE", "# * 1e-3"),
          column("r", Kind.DOUBLE, "REAL", "(# % 40) * 0.5"),
          column("s", Kind.TEXT, "VARCHAR", "repeat('ab', # % 9) || # % 50"),
          column("p", Kind.BOOLEAN, "BOOLEAN", "# % 2 = 0"),
          column("d", Kind.DATE, "DATE", "DATE '2020-01-01' + (# % 2000)::INTEGER"),
          column("ts", Kind.TIMESTAMP, "TIMESTAMP", "make_timestamp(# * 1000003)"),
          column("tz", Kind.INSTANT, "TIMESTAMPTZ", "make_timestamp(# * 1000003)"),
          column("tm", Kind.TIME, "TIME", "make_timestamp(# * 1003)"),
          column("y", Kind.BINARY, "BYTEA", "encode('y' || # % 999)"),
          column("l", Kind.ARRAY, "INTEGER[]", "[# % 7, # % 100]"));

  private static final String STABLE = ", stable_row_ids = true";
  private static final List<Table> TABLES =
      List.of(
          new Table("t0", 0, 1, ""),
          new Table("t1", 1, 1, ""),
          new Table("t8", 8, 1, ""),
          new Table("t14", 14, 1, STABLE),
          new Table("t30", 30, 2, "", "BTREE (k)", "BITMAP (s)", "BTREE (f)"),
          new Table("t90", 90, 3, STABLE, "BITMAP (a)", "BTREE (w)", "BTREE (d)"),
          new Table("t2k", 2000, 3, "", "BTREE (id)", "BTREE (k)", "BTREE (u)", "ZONEMAP (ts)"),
          new Table("t20k", 20_000, 4, STABLE, "BTREE (k)", "BITMAP (a)"),
          new Table("t90k", 90_000, 3, "", "BTREE (id)", "BTREE (h)"));

  static final List<Relation> TINY = named("t8", "t8", "t14", "t14", "t14", "t30", "t1");
  static final List<Relation> SMALL =
      named(
          "t8", "t8", "t8", "t8", "t14", "t14", "t14", "t14", "t14", "t30", "t30", "t30", "t30",
          "t30", "t90", "t90", "t90", "t0", "t1", "t2k");
  static final List<Relation> LARGE = named("t20k", "t90k", "t90k");

  /** Each column's name and kind, with the common kinds more than once. */
  static final List<Term> TYPICAL =
      Stream.concat(COLUMNS.stream(), COLUMNS.stream().filter(RandomTables::isCommon))
          .map(Stored::term)
          .toList();

  private static final String DELETED = "id % 11 = 9 OR id BETWEEN 700 AND 900";
  private static final int ROWS_OF_EDGE_VALUES = 100;

  private RandomTables() {}

  static void load(DuckDbOracle oracle) throws SQLException {
    for (Table table : TABLES) {
      String source = table.name() + "_source";
      oracle.load(source, contents(table.rows()));
      String rows = "SELECT * FROM " + source;
      String create = "CREATE TABLE " + table.name();
      Sql.execute(oracle.duckDb(), create + " AS " + rows + " WHERE NOT (" + DELETED + ")");
      int perFile = table.rows() / table.fragments() + 1;
      int first = table.fragments() == 1 ? perFile : perFile * (table.fragments() - 1);
      Connection lance = oracle.lance();
      String options = " WITH (rows_per_file = " + perFile + table.options() + ")";
      Sql.execute(lance, create + options + " AS " + rows + " WHERE id < " + first);
      for (String index : table.indexes()) {
        Sql.execute(lance, "CREATE INDEX ON " + table.name() + " USING " + index);
      }
      Sql.execute(lance, "INSERT INTO " + table.name() + " " + rows + " WHERE id >= " + first);
      Sql.execute(lance, "DELETE FROM " + table.name() + " WHERE " + DELETED);
    }
  }

  private static String contents(int rows) {
    return COLUMNS.stream()
        .map(column -> formula(column, rows) + " AS " + column.term().sql())
        .collect(
            Collectors.joining(
                ", ", "SELECT ", " FROM range(" + rows + ") r(i), (SELECT " + rows + " AS n)"));
  }

  private static String formula(Stored column, int rows) {
    Term term = column.term();
    String hash = "(hash(i * 1000 + n * 7 + @) >> 33)::BIGINT";
    int salt = 3 * COLUMNS.indexOf(column);
    String spread =
        "CAST(%s AS %s)"
            .formatted(
                column.spread().replaceAll("(?<!key)#", hash.replace("@", "" + (salt + 1))),
                column.type());
    if (term.sql().equals("id")) {
      return spread;
    }
    List<Object> values = term.kind().edgeValues();
    String edge =
        values.stream()
            .map(value -> "TRY_CAST(" + term.kind().literal(value) + " AS " + column.type() + ")")
            .collect(Collectors.joining(", ", "[", "]"));
    int edgesInSix = term.key() ? 0 : rows < ROWS_OF_EDGE_VALUES ? 5 : 1;
    return "CASE WHEN %1$s %% 6 = 5 THEN NULL WHEN %1$s %% 6 < %2$s THEN %3$s[1 + %4$s %% %5$s] ELSE %6$s END"
        .formatted(
            hash.replace("@", "" + salt),
            edgesInSix,
            edge,
            hash.replace("@", "" + (salt + 2)),
            values.size(),
            spread);
  }

  private static boolean isCommon(Stored column) {
    return Set.of("a", "b", "k", "s", "m", "f").contains(column.term().sql());
  }

  private static List<Relation> named(String... names) {
    return Stream.of(names)
        .flatMap(name -> TABLES.stream().filter(table -> table.name().equals(name)))
        .map(Table::relation)
        .toList();
  }

  private static Stored key(String name, Kind kind, String type, String spread) {
    return new Stored(new Term(name, kind, true), type, spread);
  }

  private static Stored column(String name, Kind kind, String type, String spread) {
    return new Stored(new Term(name, kind), type, spread);
  }
}
