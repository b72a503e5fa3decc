package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.lancejdbc.testing.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Whatever COPY TO writes, COPY FROM reads back. */
class RoundTripTest extends FileFixture {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1) * 200;
  private static final List<String> TEXTS =
      split(
          "~ ~a~k~v~sep=x~sep=;~sep=~sep=:~a:b~Total~total:~(2 rows)~# note~#TYPE x~\uFEFFa~\uFEFF~"
              + "\u001A~1~2~0~007~1,5~1.234~2030~2031~2030-01-31~03/04/2030~true~NA~NULL~\\N~kg~--~a,b~a;b~a|b~a"
              + "\tb~a;b;c\n"
              + "d;e;f\n"
              + "g;h;i~\"~\"a\"~a\"b~\n"
              + "~\r\n"
              + "~ a ~\u3000a~\\~=1~é😀~PAR1");
  private static final List<String> NAMES =
      split("k~v~a~0~1~2~2030~2031~2030-01-31~true~Total~sep=;~# note~a;b~a,b~ x ~NA~\uFEFFb~é\"");
  private static final Map<String, List<String>> VALUES =
      new TreeMap<>(
          Map.ofEntries(
              values("BOOLEAN", "true~false"),
              values("TINYINT", "0~1~2~-128"),
              values("INTEGER", "0~1~2030~2031~-2147483648"),
              values("BIGINT", "1~9007199254740993~-9223372036854775808"),
              values("REAL", "0.1~1.234~3.4028235e38~1e-45~NaN"),
              values("DOUBLE", "1.234~-0.0~0.30000000000000004~5e-324~1e300~NaN~-Infinity"),
              values("DECIMAL(9,3)", "1.234~-0.001~123.456"),
              values("DECIMAL(38,19)", "1~-1234567890123456789.0123456789012345678~1e-19"),
              values("VARBINARY", "~\\x00ff~a"),
              values("DATE", "2030-03-04~0001-01-01~9999-12-31"),
              values("TIME(9)", "00:00:00~23:59:59.999999999"),
              values("TIMESTAMP(0)", "2030-01-02 00:00:00~0001-01-01 00:00:01"),
              values("TIMESTAMP(9)", "2030-01-02 03:04:05.123456789~1969-12-31 23:59:59.5"),
              values("TIMESTAMPTZ", "2030-01-02 03:04:05.000001+02~1800-01-01 00:00:00Z"),
              values("INTERVAL", "1 day 02:00:00~-00:00:00.000001~00:00:00~-3 days"),
              values("JSON", "1~\"a\"~\"\"~[]~{\"a\":[1.5,null]}~9007199254740993~true"),
              values("VECTOR(2)", "[1.5, 2]~[0.1, 1e-30]"),
              values("BIGINT[]", "[]~[NULL]~[9007199254740993, -1]"),
              values("VARCHAR[]", "[]~[\"\", NULL, \"NULL\", \" a,b \", \"1\"]"),
              values("DOUBLE[][]", "[[], NULL, [1e300, NaN]]"),
              values("INTERVAL[]", "[\"-01:00:00\", NULL]"),
              values("STRUCT(n INTEGER, s VARCHAR, d DECIMAL(30,20))", "(1, x, 1e-20)~(,,)")));

  private final Random random = new Random(11);

  @Test
  void everyTableComesBack() throws SQLException {
    for (int round = 0; round < ROUNDS; round++) {
      List<String> names = new ArrayList<>(NAMES);
      Collections.shuffle(names, random);
      names = names.subList(0, 1 + random.nextInt(3));
      List<String> types = names.stream().map(name -> type()).toList();
      List<String> quoted =
          names.stream().map(name -> '"' + name.replace("\"", "\"\"") + '"').toList();
      List<String> columns =
          Streams.zip(quoted.stream(), types.stream(), (a, b) -> a + " " + b).toList();
      String table = "CREATE OR REPLACE TEMP TABLE t (" + String.join(", ", columns) + ")";
      run(table);
      List<String> tuples = new ArrayList<>();
      for (int rows = random.nextInt(6); rows > 0; rows--) {
        tuples.add(tuple(names, types));
      }
      if (!tuples.isEmpty()) {
        run("INSERT INTO t VALUES " + String.join(", ", tuples));
      }
      String query = "SELECT *, " + String.join(" IS NULL, ", quoted) + " IS NULL FROM t";
      List<List<String>> expected = Sql.rows(connection, query);
      String options =
          pick(
              split(
                  "csv~csv~csv~tsv~csv, header false~csv, header false~csv, null 'NA'~csv,"
                      + " delimiter '|'~csv, delimiter ';'~csv, header false, null"
                      + " '\\N'~json~jsonl~parquet"));
      run("COPY t TO '@/t' (overwrite, format " + options + ")");
      run(table);
      String load = "COPY t FROM '@/t' (format " + options + ")";
      assertThatCode(() -> run(load))
          .as("%s %s %s", table, tuples, options)
          .doesNotThrowAnyException();
      assertThat(Sql.rows(connection, query))
          .as("%s %s %s", table, tuples, options)
          .isEqualTo(expected);
    }
  }

  @Test
  void threeDecimalsAreNeverThousands() throws SQLException {
    for (String options : List.of("header false", "header", "delimiter ';'")) {
      run("CREATE OR REPLACE TEMP TABLE t AS SELECT '1,5' AS s, 1.234 AS n, 5.678::DOUBLE AS d");
      run("COPY t TO '@/t.csv' (overwrite, " + options + ")");
      run("COPY t FROM '@/t.csv' (" + options + ")");
      assertThat(rows("SELECT * FROM t"))
          .as(options)
          .containsExactly("1,5|1.234|5.678", "1,5|1.234|5.678");
    }
  }

  private String type() {
    return random.nextBoolean() ? "VARCHAR" : pick(List.copyOf(VALUES.keySet()));
  }

  private String tuple(List<String> names, List<String> types) {
    int kind = random.nextInt(6);
    List<String> cells = new ArrayList<>();
    for (String type : types) {
      String text =
          kind == 0 && type.equals("VARCHAR")
              ? names.get(cells.size())
              : pick(VALUES.getOrDefault(type, TEXTS));
      boolean absent = kind == 1 || random.nextInt(8) == 0;
      cells.add("CAST(" + (absent ? "NULL" : "'" + text + "'") + " AS " + type + ")");
    }
    return "(" + String.join(", ", cells) + ")";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Map.Entry<String, List<String>> values(String type, String texts) {
    return Map.entry(type, split(texts));
  }

  private static List<String> split(String texts) {
    return Splitter.on('~').splitToList(texts);
  }
}
