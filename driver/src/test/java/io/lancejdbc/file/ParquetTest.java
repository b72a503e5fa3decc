package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.files.parquet.ParquetFooter;
import io.lancejdbc.testing.Sql;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest extends FileFixture {
  private List<String> duckDb(String sql) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      return statement.execute(located(sql))
          ? Sql.rows(statement.getResultSet()).stream().map(row -> String.join("|", row)).toList()
          : List.of();
    }
  }

  @Test
  void readsWhatDuckDbWrites() throws Exception {
    for (String codec : List.of("snappy", "zstd", "gzip")) {
      duckDb(
          "COPY (SELECT n, 'r' || n AS \"a.b\", 1.25::DECIMAL(9,2) AS d, DATE '2030-01-31' AS day,"
              + " [n, NULL] AS list, {'k': n} AS r, MAP {'k': 1} AS m, 255::UTINYINT AS u FROM"
              + " range(10000) r (n)) TO '@/"
              + codec
              + " 100%.parquet' (COMPRESSION "
              + codec
              + ", ROW_GROUP_SIZE 2048)");
    }
    assertThat(rows("SELECT * FROM '@/zstd 100%.parquet' LIMIT 1 OFFSET 9000"))
        .containsExactly("9000|r9000|1.25|2030-01-31|[9000, NULL]|{'k': 9000}|{k=1}|255");
    assertThat(rows("SELECT count(*), sum(r.k) FROM read_parquet('@/*.parquet')"))
        .containsExactly("30000|149985000");
    assertThat(rows("SELECT count(*) FROM '@/*.parquet'")).containsExactly("30000");
  }

  @Test
  void keepsEveryAnnotatedTypeAtAnyDepth() throws Exception {
    String uuid = "550e8400-e29b-41d4-a716-446655440000";
    String nanos = "2030-01-01 00:00:00.123456789";
    String wide = "1234567890123456789012345678.0123456789";
    for (List<String> each :
        List.of(
            List.of("INTERVAL '1 day 90 minutes 0.5 seconds'", "INTERVAL", "1 day 01:30:00.5"),
            List.of("INTERVAL 14 MONTH", "INTERVAL YEAR TO MONTH", "1 year 2 months"),
            List.of("INTERVAL '1 month 2 days'", "VARCHAR", "1 month 2 days"),
            List.of("'" + uuid + "'::UUID", "UUID", uuid),
            List.of("'[1]'::JSON", "JSON", "[1]"),
            List.of("18446744073709551615::UBIGINT", "DECIMAL(20,0)", "18446744073709551615"),
            List.of("4294967295::UINTEGER", "BIGINT", "4294967295"),
            List.of("'" + wide + "'::DECIMAL(38,10)", "DECIMAL(38,10)", wide),
            List.of("'" + nanos + "'::TIMESTAMP_NS", "TIMESTAMP(9)", nanos))) {
      duckDb(
          "COPY (SELECT v, {'b': 'x'::BLOB, 'l': [NULL, v]} AS r, MAP {'k': v} AS m FROM (VALUES ("
              + each.get(0)
              + "), (NULL)) t (v)) TO '@/a.parquet'");
      run("COPY (SELECT * FROM '@/a.parquet') TO '@/b.parquet' (overwrite)");
      for (String file : List.of("'@/a.parquet'", "'@/b.parquet'")) {
        assertThat(columns(file))
            .isEqualTo(
                "v ?, r STRUCT(b VARBINARY, l ?[]), m MAP(VARCHAR, ?)".replace("?", each.get(1)));
        assertThat(rows("SELECT v, r.l[2], m['k'] FROM " + file))
            .containsExactly(
                String.join("|", Collections.nCopies(3, each.get(2))), "null|null|null");
      }
    }
  }

  @Test
  void duckDbReadsOurUuids() throws Exception {
    String uuid = "f50e8400-e29b-41d4-a716-446655440000";
    run(
        "COPY (SELECT u, [u] AS us FROM (VALUES (UUID '"
            + uuid
            + "'), (NULL)) t (u)) TO '@/a.parquet'");
    assertThat(
            duckDb(
                "SELECT typeof(u), typeof(us), us[1] FROM '@/a.parquet' WHERE u = '" + uuid + "'"))
        .containsExactly("UUID|UUID[]|" + uuid);
  }

  @Test
  void anEnumIsText() throws Exception {
    run("COPY (SELECT 'red'::VARBINARY AS e) TO '@/a.parquet'");
    ParquetFooter footer = ParquetFooter.read(folder.resolve("a.parquet"));
    footer.leafElements().get(0).setConverted_type(ConvertedType.ENUM);
    footer.metadata().unsetKey_value_metadata();
    footer.write(folder.resolve("a.parquet"));
    assertThat(rows("SELECT typeof(e), e FROM '@/a.parquet'")).containsExactly("VARCHAR|red");
  }

  @Test
  void otherReadersSeeJsonAsJson() throws Exception {
    run("COPY (SELECT '[1]'::JSON AS j, ['2'::JSON] AS l) TO '@/a.parquet'");
    assertThat(duckDb("SELECT typeof(j), typeof(l) FROM '@/a.parquet'"))
        .containsExactly("JSON|JSON[]");
  }

  @Test
  void writesWhatDuckDbReadsInOrder() throws Exception {
    run(
        "COPY (SELECT n, 'r' || n AS s, CAST(ARRAY[n, 1] AS VECTOR(2)) AS v FROM range(150000) r"
            + " (n)) TO '@/a b%20.parquet'");
    assertThat(
            duckDb(
                "SELECT count(*), count(*) FILTER (n = file_row_number AND s = 'r' || n AND v[1] ="
                    + " n) FROM read_parquet('@/a b%20.parquet', file_row_number = true)"))
        .containsExactly("150000|150000");
    run("COPY (SELECT * FROM '@/a b%20.parquet' WHERE n > 149998) TO '@/b.parquet'");
    assertThat(columns("'@/b.parquet'")).isEqualTo("n BIGINT, s VARCHAR, v VECTOR(2)");
    assertThat(rows("SELECT * FROM '@/b.parquet'"))
        .containsExactly("149999|r149999|[149999.0, 1.0]");
  }

  @Test
  void readsALargeFileInSlices(@TempDir Path temporary) throws Exception {
    duckDb(
        "COPY (SELECT n, md5(n::VARCHAR) AS unread, 'k' || n % 7 AS k, {'a': [n], 'b': repeat('x',"
            + " 100) || n} AS r FROM range(60000) r (n)) TO '@/a.parquet' (ROW_GROUP_SIZE 4096)");
    connection.close();
    connection = Sql.connect(catalog, "memory_limit=16MB", "temp_directory=" + temporary);
    String query =
        "SELECT count(*), sum(n), count(DISTINCT k), sum(r.a[1]), max(r.b) FROM '@/a.parquet'";
    assertThat(rows(query)).isEqualTo(duckDb(query));
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeQuery(located("SELECT r FROM '@/a.parquet'")).next()).isTrue();
      assertThat(temporary).isNotEmptyDirectory();
    }
    assertThat(temporary).isEmptyDirectory();
    assertThat(rows("SELECT n, k FROM '@/a.parquet' WHERE r.b > '' LIMIT 1 OFFSET 50000"))
        .containsExactly("50000|k6");
  }

  @Test
  void writesAFileOfNoRows() throws Exception {
    assertThat(run("COPY (SELECT 1 AS a, 'x' AS a WHERE false) TO '@/a.parquet'")).isZero();
    assertThat(columns("'@/a.parquet'")).isEqualTo("a INTEGER, a_1 VARCHAR");
    assertThat(rows("SELECT * FROM '@/a.parquet'")).isEmpty();
    assertThat(duckDb("SELECT count(a) FROM '@/a.parquet'")).containsExactly("0");
  }

  @Test
  void joinsFilesOfDifferentColumns() throws Exception {
    run("COPY (SELECT 1 AS n) TO '@/a.parquet'");
    run("COPY (SELECT 'x' AS s, 3000000000 AS n) TO '@/b.parquet'");
    assertThat(rows("SELECT * FROM '@/?.parquet'")).containsExactly("1|null", "3000000000|x");
  }

  @Test
  void reportsADamagedFile() throws Exception {
    write("text.parquet", "a,b\n1,2\n");
    fails("58030", "SELECT * FROM '@/text.parquet'").hasMessageContaining("not a Parquet file");
    run("COPY (SELECT n FROM range(1000) r (n)) TO '@/a.parquet'");
    byte[] bytes = Files.readAllBytes(folder.resolve("a.parquet"));
    Arrays.fill(bytes, 4, 40, (byte) -1);
    Files.write(folder.resolve("a.parquet"), bytes);
    fails("58030", "SELECT * FROM '@/a.parquet'").hasMessageContaining("a.parquet");
  }

  @Test
  void reportsImpossibleLengthsInAFooter() throws Exception {
    // A text of negative length, a list of two billion columns, and structs without end.
    for (String footer : List.of("68ffffffff0f", "29fcf0ffffff07", "fc".repeat(60_000))) {
      byte[] bytes = HexFormat.of().parseHex(footer);
      ByteBuffer file = ByteBuffer.allocate(bytes.length + 12).order(ByteOrder.LITTLE_ENDIAN);
      byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
      file.put(magic).put(bytes).putInt(bytes.length).put(magic);
      Files.write(folder.resolve("a.parquet"), file.array());
      fails("58030", "SELECT * FROM '@/a.parquet'").hasMessageContaining("footer is damaged");
    }
  }

  @Test
  void shardsOfExactAndFloatingNumbersLoseNoDigit() throws Exception {
    run(
        "COPY (SELECT 16777217 AS n, {'x': [9007199254740993], 'y': 16777217} AS s) TO"
            + " '@/m1.parquet'");
    run(
        "COPY (SELECT 0.5::REAL AS n, {'y': 0.5::REAL, 'x': [0.5::DOUBLE]} AS s) TO"
            + " '@/m2.parquet'");
    assertThat(columns("'@/m*.parquet'")).isEqualTo("n DOUBLE, s STRUCT(x DOUBLE[], y DOUBLE)");
    assertThat(rows("SELECT max(n)::BIGINT FROM '@/m*.parquet'")).containsExactly("16777217");
    fails("22003", "SELECT s FROM '@/m*.parquet'").hasMessageContainingAll("m1.parquet", "types");
    assertThat(
            rows(
                "SELECT max(s.x[1]) FROM read_parquet('@/m*.parquet', types => 's STRUCT(x"
                    + " DECIMAL(20,1)[])')"))
        .containsExactly("9007199254740993.0");
  }
}
