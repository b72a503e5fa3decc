package io.lancejdbc.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadIT extends InSpark {
  private static final String WITH_FRAGMENTS = "(SELECT *, _fragid FROM items) t";
  private static final List<Long> ALL_IDS = LongStream.range(0, 400).boxed().toList();

  @BeforeEach
  void createFourFragments() throws SQLException {
    lance(
        "CREATE TABLE items (id BIGINT, name VARCHAR, embedding VECTOR(128))"
            + " WITH (max_rows_per_file = 100)");
    lance("INSERT INTO items (id, name) SELECT i, 'n' || i FROM range(400) t(i)");
  }

  @Test
  void eachPartitionOpensOneFragmentAndFiltersInItsScan() throws SQLException {
    Dataset<Row> rows =
        partitioned(WITH_FRAGMENTS, "_fragid", 4).where("id BETWEEN 99 AND 200 AND name LIKE 'n%'");

    for (int partition = 0; partition < 4; partition++) {
      assertThat(lancePlan(rows, partition))
          .containsPattern("fragments=1/4 residual=\\[.*id >= 99.*id <= 200.*starts_with\\(name");
    }
    assertThat(lines(rows.selectExpr("spark_partition_id() p").groupBy("p").count()))
        .containsExactlyInAnyOrder("0 1", "1 100", "2 1");
  }

  @Test
  void commitBetweenPartitionsIsNotSeen() throws SQLException {
    Dataset<Row> byKey = partitioned("items", "id", 400);
    Iterator<Row> firstScan = byKey.toLocalIterator();
    Iterator<Row> secondScan = partitioned(WITH_FRAGMENTS, "_fragid", 4).toLocalIterator();
    List<List<Long>> seen = new ArrayList<>();
    for (Iterator<Row> scan : List.of(firstScan, secondScan)) {
      seen.add(new ArrayList<>(List.of(scan.next().getLong(0))));
    }

    lance("UPDATE items SET id = id + 1000 WHERE id < 50");
    lance("DELETE FROM items WHERE id BETWEEN 250 AND 259");
    lance("OPTIMIZE items");
    firstScan.forEachRemaining(row -> seen.get(0).add(row.getLong(0)));
    secondScan.forEachRemaining(row -> seen.get(1).add(row.getLong(0)));

    assertThat(seen).containsExactly(ALL_IDS, ALL_IDS);
    assertThat(byKey.count()).isEqualTo(390);
  }

  @Test
  void scanThroughServerReadsOneVersion() throws Exception {
    AutoCloseable server = readThroughServer();
    try (server) {
      Dataset<Row> rows = partitioned("items", "id", 400);
      Iterator<Row> scan = rows.toLocalIterator();
      List<Long> seen = new ArrayList<>(List.of(scan.next().getLong(0)));
      lance("DELETE FROM items WHERE id >= 300");
      scan.forEachRemaining(row -> seen.add(row.getLong(0)));
      assertThat(seen).containsExactlyInAnyOrderElementsOf(ALL_IDS);
      assertThat(rows.count()).isEqualTo(300);
    }
  }

  @Test
  void namedVersionServesEveryAction() throws SQLException {
    lance("DELETE FROM items");

    assertThat(partitioned("items VERSION AS OF 2", "id", 400).count()).isEqualTo(400);
  }

  @Test
  void catalogPushesLimitsAndAggregates() throws SQLException {
    Dataset<Row> top =
        spark.sql("SELECT id FROM lake.main.items ORDER BY id DESC LIMIT 2 OFFSET 1");
    Dataset<Row> totals =
        spark.sql(
            "SELECT count(*), count(DISTINCT name), sum(id), avg(id), min(name), max(id)"
                + " FROM lake.items WHERE id < 4");

    assertThat(lancePlan(top, 0)).contains("order=[id DESC]", "offset=1", "limit=2");
    assertThat(lines(top)).containsExactly("398", "397");
    assertThat(lancePlan(totals, 0)).contains("Aggregate");
    assertThat(lines(totals)).containsExactly("4 4 6 1.5 n0 3");
  }

  @Test
  void arithmeticKeepsSparksMeaning() {
    assertThat(lines(spark.sql("SELECT id FROM lake.items WHERE id / 2 = 3.5")))
        .containsExactly("7");
    assertThat(lines(spark.sql("SELECT id FROM lake.items WHERE CAST(id * 0.6 AS INT) = 0")))
        .containsExactly("0", "1");
  }

  private Dataset<Row> partitioned(String table, String column, int upperBound) {
    return reader(table)
        .option("partitionColumn", column)
        .option("lowerBound", 0)
        .option("upperBound", upperBound)
        .option("numPartitions", 4)
        .load();
  }
}
