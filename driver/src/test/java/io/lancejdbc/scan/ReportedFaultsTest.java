package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.index.IndexType;

/** Faults that users of other Lance connectors have met. */
class ReportedFaultsTest {
  @TempDir Path directory;

  @Test
  void listMembershipFindsItsRow() throws SQLException {
    write(
        List.of(column("tags", DataType.array(DataType.VARCHAR))),
        List.of(row(row("x", "y")), row(row("z")), row((Object) null)));
    assertRows("SELECT count(*) FROM t WHERE array_contains(tags, 'x')", List.of("1"));
    LanceTables.index(table(), "tags", IndexType.LABEL_LIST);
    assertRows("SELECT count(*) FROM t WHERE array_contains(tags, ?)", List.of("1"), "x");
    assertRows("SELECT count(*) FROM t WHERE NOT array_contains(tags, 'x')", List.of("1"));
  }

  @Test
  void wideValuesOfAListInAStructAreFoundInTheirOwnRow() throws SQLException {
    StructField tags = new StructField("tags", DataType.array(DataType.VARCHAR));
    String wanted = "b".repeat(300);
    write(
        List.of(column("id", DataType.INTEGER), column("s", DataType.struct(List.of(tags)))),
        List.of(
            row(1, row(row("a".repeat(300)))),
            row(2, row((Object) null)),
            row(3, row(row(wanted))),
            row(4, null),
            row(5, row(row("c".repeat(300))))));
    String query = "SELECT id FROM t WHERE array_contains(s.tags, ?)";
    assertRows(query, List.of("3"), wanted);

    try (Connection connection = Sql.connect(directory)) {
      Sql.assertFails(
              "0A000", () -> Sql.execute(connection, "CREATE INDEX ON t USING LABEL_LIST (s.tags)"))
          .hasMessageContaining("misreads the lists in s.tags");
    }
    LanceTables.index(table(), "s.tags", IndexType.LABEL_LIST);
    assertRows(query, List.of("3"), wanted);
  }

  @Test
  void timestampEqualityKeepsMicroseconds() throws SQLException {
    LocalDateTime stored = LocalDateTime.parse("2030-05-06T07:08:09.000001");
    write(List.of(column("ts", DataType.TIMESTAMP)), List.of(row(stored)));
    assertRows("SELECT count(*) FROM t WHERE ts = ?", List.of("1"), stored);
    assertRows("SELECT count(*) FROM t WHERE ts = ?", List.of("0"), stored.plusNanos(1000));
    assertRows("SELECT count(*) FROM t WHERE ts = ?", List.of("0"), stored.plusNanos(1));
  }

  @ParameterizedTest
  @EnumSource(names = {"BTREE", "BITMAP", "ZONEMAP", "BLOOM_FILTER"})
  void noIndexLetsNullThrough(IndexType index) throws SQLException {
    write(List.of(column("x", DataType.INTEGER)), List.of(row(3), row(4), row((Object) null)));
    LanceTables.index(table(), "x", index);
    assertRows("SELECT x FROM t WHERE x <> 3", List.of("4"));
    assertRows("SELECT x FROM t WHERE x <> 9 OR x < 0", List.of("3", "4"));
    assertRows("SELECT x FROM t WHERE x IN (3, NULL)", List.of("3"));
    assertRows("SELECT x FROM t WHERE x NOT IN (3, NULL)", List.of());
    assertRows("SELECT x FROM t WHERE x IS NOT NULL", List.of("3", "4"));
    assertRows("SELECT x FROM t WHERE x NOT IN (1, 2) OR x NOT IN (3, 4)", List.of("3", "4"));
    assertRows("SELECT x FROM t WHERE x IN (1, 2, 3, 4) AND NOT (x IN (1, 3))", List.of("4"));
    assertRows("SELECT x FROM t WHERE x > 0 LIMIT 0", List.of());
  }

  @ParameterizedTest
  @EnumSource(names = {"BTREE", "BITMAP", "ZONEMAP", "BLOOM_FILTER"})
  void noIndexLosesANanOrAZero(IndexType index) throws SQLException {
    double[] values = {
      -0.0, Double.NaN, Double.longBitsToDouble(0xFFF8L << 48), 0.0, 5, Double.NEGATIVE_INFINITY
    };
    write(
        List.of(column("id", DataType.INTEGER), column("x", DataType.DOUBLE)),
        IntStream.range(0, values.length).mapToObj(id -> row(id, values[id])).toList());
    LanceTables.index(table(), "x", index);
    assertRows("SELECT id FROM t WHERE x > 1", List.of("1", "2", "4"));
    assertRows("SELECT id FROM t WHERE x < 0", List.of("5"));
    assertRows("SELECT id FROM t WHERE x = 0", List.of("0", "3"));
    assertRows("SELECT id FROM t WHERE x = ?", List.of("1", "2"), Double.NaN);
  }

  @Test
  void filteredCountIsNotTheTableTotal() throws SQLException {
    write(
        List.of(column("id", DataType.INTEGER)),
        IntStream.rangeClosed(1, 10).mapToObj(id -> row(id)).toList());
    assertRows("SELECT count(*) FILTER (WHERE id > 7) FROM t", List.of("3"));
    assertRows("SELECT count(*) FROM t WHERE id > 7", List.of("3"));
  }

  @Test
  void decimalAndDateLiteralsTakeTheColumnsType() throws SQLException {
    LocalDate day = LocalDate.of(2030, 1, 1);
    write(
        List.of(column("price", DataType.decimal(9, 2)), column("d", DataType.DATE)),
        List.of(row(9.5, day), row(9.51, day), row(10, day.minusDays(1))));
    assertRows("SELECT price FROM t WHERE price > 9.5 AND d >= '2030-01-01'", List.of("9.51"));
  }

  @Test
  void textIsNeverReadAsAFilter() throws SQLException {
    List<String> names = List.of("d'Arc", "x' OR '1'='1", "\\') OR (1=1", "nul\0", "`name`", "--");
    write(
        List.of(column("name", DataType.VARCHAR)), names.stream().map(name -> row(name)).toList());
    for (String name : names) {
      assertRows("SELECT name FROM t WHERE name = ?", List.of(name), name);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ShipMode", "user", "a b", "q\"'", "select", "é表", "e😀", "*", "_fragid", "a-b"})
  void oddNamesAreColumnsAndFields(String name) throws SQLException {
    DataType struct =
        DataType.struct(
            List.of(
                new StructField(name, DataType.VARCHAR), new StructField("a.b", DataType.INTEGER)));
    write(
        List.of(
            column("id", DataType.INTEGER), column("s", struct), column(name, DataType.VARCHAR)),
        List.of(row(1, row("air", 5), "ann"), row(2, null, name), row(3, row("sea", 6), "ann")));
    String quoted = SqlText.quotedName(name);
    assertRows("SELECT id FROM t WHERE " + quoted + " = 'ann'", List.of("1", "3"));
    assertRows("SELECT " + quoted + " FROM t ORDER BY id DESC LIMIT 2", List.of("ann", name));
    assertRows("SELECT t.s.\"a.b\" FROM t WHERE t.s." + quoted + " = 'sea'", List.of("6"));
    assertRows("SELECT t.s." + quoted + " FROM t WHERE id < 3", Arrays.asList("air", null));
  }

  @Test
  void aColumnCalledUserIsNoFunction() throws SQLException {
    write(List.of(column("user", DataType.VARCHAR)), List.of(row("ann"), row("bo")));
    assertRows("SELECT user FROM t WHERE user = 'ann'", List.of("ann"));
  }

  @Test
  void namesWithABacktickAreRead() throws SQLException {
    DataType struct =
        DataType.struct(
            List.of(
                new StructField("c`d", DataType.INTEGER), new StructField("e", DataType.INTEGER)));
    write(
        List.of(
            column("id", DataType.INTEGER), column("a`b", DataType.INTEGER), column("s", struct)),
        List.of(row(1, 2, row(3, 4))));
    assertRows("SELECT id FROM t WHERE id = 1", List.of("1"));
    assertRows("SELECT t.s.e FROM t", List.of("4"));
    assertRows("SELECT t.s.\"c`d\" FROM t", List.of("3"));
    assertRows("SELECT \"a`b\" FROM t", List.of("2"));
    assertRows("SELECT s FROM t WHERE \"a`b\" = 2", List.of("{'c`d': 3, 'e': 4}"));
  }

  @Test
  void hugePredicatesAreAnswered() throws SQLException {
    write(
        List.of(column("a", DataType.INTEGER), column("b", DataType.INTEGER)),
        List.of(row(3, 1), row(4, 4), row(-1, -1)));
    assertRows("SELECT a FROM t WHERE " + terms(10_000, " OR ", i -> "a = " + 2 * i), List.of("4"));
    assertRows(
        "SELECT a FROM t WHERE " + terms(10_000, " AND ", i -> "a <> " + 2 * i),
        List.of("3", "-1"));
    assertRows(
        "SELECT a FROM t WHERE " + terms(2_000, " OR ", i -> "a = " + i + " AND b = " + i),
        List.of("4"));
    assertRows(
        "SELECT a FROM t WHERE " + terms(2_000, " AND ", i -> "(a <> " + i + " OR b <> " + i + ")"),
        List.of("3", "-1"));
    assertRows(
        "SELECT a FROM t WHERE a IN (" + terms(100_000, ",", i -> "" + 2 * i) + ")", List.of("4"));
    assertRows(
        "SELECT a FROM t WHERE "
            + terms(40, "", i -> "a = " + (9 + i) + " OR (b <> " + (9 + i) + " AND (")
            + "a = 4"
            + ")".repeat(80),
        List.of("4"));
  }

  private static String terms(int count, String joiner, IntFunction<String> term) {
    return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(joiner));
  }

  private Path table() {
    return directory.resolve("t.lance");
  }

  private void write(List<TableColumn> columns, List<List<Object>> rows) {
    LanceTables.write(table(), columns, rows);
  }

  private void assertRows(String sql, List<String> expected, Object... arguments)
      throws SQLException {
    for (String mode : List.of("never", "auto", "always")) {
      try (Connection connection = Sql.connect(directory, "pushdown=" + mode)) {
        assertThat(Sql.column(connection, sql, arguments))
            .as("%s: %.200s", mode, sql)
            .isEqualTo(expected);
      }
    }
  }
}
