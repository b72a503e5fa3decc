package io.lancejdbc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.junit.jupiter.api.Test;

class WriteIT extends InSpark {
  private static final String TOTALS =
      "SELECT count(*), count(DISTINCT id), min(id), max(id), bool_and(embedding[1] = id) FROM"
          + " items";

  @Test
  void concurrentTasksCreateAppendAndOverwrite() throws SQLException {
    writer(items(0, 9000), "items").save();
    writer(items(9000, 12_000), "items").mode("append").save();
    assertThat(lance(TOTALS)).containsExactly("12000 12000 0 11999 true");
    assertThat(lance("SHOW VERSIONS FROM items"))
        .as("one for each task, or for tasks that commit together")
        .hasSizeBetween(1 + 1 + 1, 1 + 6 + 6);

    writer(items(0, 60), "items").mode("ignore").save();
    writer(items(100, 160), "items").mode("overwrite").save();
    assertThat(lance(TOTALS)).containsExactly("60 60 100 159 true");
  }

  @Test
  void truncatingKeepsVectorsAndKeys() throws SQLException {
    lance("CREATE TABLE items (id BIGINT PRIMARY KEY, embedding VECTOR(2))");
    writer(items(0, 60), "items").mode("append").save();
    writer(items(30, 90), "items").mode("overwrite").option("truncate", true).save();

    assertThatThrownBy(() -> writer(items(89, 91).coalesce(1), "items").mode("append").save())
        .hasStackTraceContaining("primary key");
    assertThat(lance(TOTALS)).containsExactly("60 60 30 89 true");
    assertThat(lance("SHOW CREATE TABLE items").get(0)).contains("VECTOR(2)");
    assertThat(reader("items").load().exceptAll(items(30, 90)).count()).isZero();
  }

  @Test
  void catalogDefinesSchemasAndTables() throws SQLException {
    spark.sql("CREATE NAMESPACE lake.shop");
    spark.sql("CREATE TABLE lake.shop.a (id INT NOT NULL, `it\"s` STRING) COMMENT 'Ann\\'s'");
    spark.sql("INSERT INTO lake.shop.a VALUES (1, 'x')");
    spark.sql("INSERT OVERWRITE lake.shop.a VALUES (2, 'y')");
    spark.sql("ALTER TABLE lake.shop.a ALTER COLUMN id TYPE BIGINT");
    spark.sql("ALTER TABLE lake.shop.a ALTER COLUMN id DROP NOT NULL");
    spark.sql("ALTER TABLE lake.shop.a ADD COLUMN tags ARRAY<STRING>");
    spark.sql("CREATE TABLE lake.shop.b AS SELECT * FROM lake.shop.a");

    assertThat(lance("SELECT * FROM shop.b")).containsExactly("2 y null");
    assertThat(lance("SHOW CREATE TABLE shop.a").get(0)).contains("id BIGINT,", "'Ann''s'");
    assertThat(spark.catalog().tableExists("lake.nowhere.a")).isFalse();
    assertThatThrownBy(() -> spark.sql("ALTER TABLE lake.shop.a RENAME TO shop.b"))
        .isInstanceOf(TableAlreadyExistsException.class);
    assertThatThrownBy(() -> spark.sql("DROP NAMESPACE lake.shop"))
        .hasMessageContaining("SCHEMA_NOT_EMPTY");
    assertThatThrownBy(() -> spark.sql("ALTER TABLE lake.shop.a ADD COLUMN _rowid INT"))
        .hasMessageContaining("_rowid");
    spark.sql("DROP NAMESPACE lake.shop CASCADE");
    assertThat(lance("SHOW SCHEMAS")).doesNotContain("shop");
  }

  private Dataset<Row> items(long from, long to) {
    return spark.range(from, to, 1, 6).selectExpr("id", "array(float(id), 0.1F) AS embedding");
  }
}
