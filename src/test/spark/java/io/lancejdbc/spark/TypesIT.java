package io.lancejdbc.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypesIT extends InSpark {
  /** Two values of each type, in Spark's SQL. The JVM's zone skips or repeats the times of 2024. */
  private static final List<List<String>> VALUES =
      List.of(
          List.of("false", "true"),
          List.of("-128Y", "127Y"),
          List.of("-32768S", "7S"),
          List.of("-2147483648", "7"),
          List.of("-9223372036854775808L", "7L"),
          List.of("0.1F", "float('NaN')"),
          List.of("double('-Infinity')", "0.1D"),
          List.of("-0.000000000000000001BD", "12345678901234567890.123456789012345678BD"),
          List.of("'it\\'s 100% \\\\'", "'😀_'"),
          List.of("X''", "X'00FF'"),
          List.of("DATE '0001-01-01'", "DATE '2024-02-29'"),
          List.of(
              "TIMESTAMP_NTZ '1000-01-01 00:00:00'", "TIMESTAMP_NTZ '2024-03-10 02:30:00.000001'"),
          List.of("TIMESTAMP '1000-01-01 00:00:00Z'", "TIMESTAMP '2024-11-03 05:30:00.000001Z'"));

  @Test
  void valuesAndArraysOfThemComeBackUnchanged() {
    Dataset<Row> scalars = scalars();
    Dataset<Row> arrays =
        scalars.selectExpr(
            IntStream.range(0, VALUES.size())
                .mapToObj(i -> "array(c" + i + ") a" + i)
                .toArray(String[]::new));
    Dataset<Row> nested =
        spark.sql(
            "VALUES (array(array(1, NULL), array()), array(1.5F, NULL)), (array(), array()),"
                + " (NULL, NULL)");

    for (Dataset<Row> written : List.of(scalars, arrays, nested)) {
      writer(written.coalesce(1), "t").mode("overwrite").save();
      Dataset<Row> read = reader("t").load();
      assertThat(read.schema().catalogString()).isEqualTo(written.schema().catalogString());
      assertThat(read.toJSON().collectAsList()).isEqualTo(written.toJSON().collectAsList());
    }
  }

  @Test
  void literalsFindTheirRows() throws SQLException {
    writer(scalars().coalesce(1), "t").save();
    assertThat(lance("SELECT c10, c11, c12 AT TIME ZONE 'UTC' FROM t WHERE c0 IS NOT NULL"))
        .containsExactly(
            "0001-01-01 1000-01-01 00:00:00 1000-01-01 00:00:00",
            "2024-02-29 2024-03-10 02:30:00.000001 2024-11-03 05:30:00.000001");

    for (Dataset<Row> table : List.of(reader("t").load(), spark.table("lake.t"))) {
      for (int row = 0; row < 2; row++) {
        Dataset<Row> found = table;
        for (int i = 0; i < VALUES.size(); i++) {
          found = found.where("c" + i + " = " + VALUES.get(i).get(row));
        }
        assertThat(lancePlan(found, 0)).contains("c5", "c7", "c9", "c12");
        assertThat(found.count()).isOne();
      }
      assertThat(table.where("contains(c8, '% \\\\') OR endswith(c8, '_')").count()).isEqualTo(2);
      assertThat(table.where("NOT (c3 <=> 7) OR c3 IN (1, NULL)").count()).isEqualTo(2);
    }
  }

  @Test
  void typesThatSparkCannotWriteAreRead() throws SQLException {
    lance(
        "CREATE TABLE t (v VECTOR(2, DOUBLE), h VECTOR(1, HALF), i INTERVAL, t TIME, j JSON,"
            + " s STRUCT(a INT), m MAP(VARCHAR, INT), ss STRUCT(a INT)[], b BLOB, n VARCHAR(3))");
    lance(
        "INSERT INTO t VALUES ([0.1, 2], [0.5], INTERVAL '-1.5 seconds', '10:00:00.25', '[1]',"
            + " {'a': 1}, MAP {'k': 2}, [{'a': 3}], X'41', 'abc')");

    assertThat(reader("t").load().toJSON().first())
        .isEqualTo(
            "{\"v\":[0.1,2.0],\"h\":[0.5],\"i\":\"INTERVAL '-0 00:00:01.5' DAY TO SECOND\","
                + "\"t\":\"10:00:00.25\",\"j\":\"[1]\",\"s\":\"{'a': 1}\",\"m\":\"{k=2}\","
                + "\"ss\":[\"{'a': 3}\"],\"b\":\"QQ==\",\"n\":\"abc\"}");
  }

  @Test
  void uuidsAreStrings() throws SQLException {
    String id = "0a000000-0000-4000-8000-00000000000b";
    lance("CREATE TABLE t (u UUID, us UUID[])");
    writer(spark.sql("SELECT '" + id + "' u, array('" + id + "') us"), "t").mode("append").save();

    assertThat(reader("t").load().where("u = '" + id + "'").toJSON().first())
        .isEqualTo("{\"u\":\"" + id + "\",\"us\":[\"" + id + "\"]}");
  }

  @Test
  void driverReadsFilesOnSparksLibraries(@TempDir Path folder) throws SQLException {
    for (String file : List.of("a.parquet", "a.csv.gz", "a.json")) {
      String path = "'" + folder.resolve(file) + "'";
      assertThat(copied(path)).containsExactly("1 x");
    }
  }

  private List<String> copied(String path) throws SQLException {
    lance("COPY (SELECT 1 AS id, 'x' AS name) TO " + path);
    return lines(reader(path).load());
  }

  /** Returns a row of the first values, one of the second, and one of NULLs. */
  private Dataset<Row> scalars() {
    return spark
        .range(0, 3, 1, 1)
        .selectExpr(
            IntStream.range(0, VALUES.size())
                .mapToObj(
                    i ->
                        "CASE id WHEN 0 THEN "
                            + VALUES.get(i).get(0)
                            + " WHEN 1 THEN "
                            + VALUES.get(i).get(1)
                            + " END c"
                            + i)
                .toArray(String[]::new));
  }
}
