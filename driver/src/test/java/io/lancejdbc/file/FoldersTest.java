package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class FoldersTest extends FileFixture {
  @Test
  void partitionFoldersGiveColumns() throws Exception {
    int id = 0;
    for (String path :
        new String[] {
          "year=2029/zip=007/city=S%C3%A3o%2FP+5%",
          "year=2030/zip=12/city=__HIVE_DEFAULT_PARTITION__"
        }) {
      Files.createDirectories(folder.resolve("run=1/" + path));
      run("COPY (SELECT " + ++id + " AS id) TO '@/run=1/" + path + "/part-0.parquet'");
    }
    write("run=1/_SUCCESS", "");
    write("run=1/_temporary/0/part-1.parquet", "unfinished");

    assertThat(columns("'@/run=1/**'"))
        .isEqualTo("id INTEGER, year BIGINT, zip VARCHAR, city VARCHAR");
    assertThat(rows("SELECT * FROM '@/run=1/**/*.parquet'"))
        .containsExactly("1|2029|007|São/P+5%", "2|2030|12|null");
    assertThat(rows("SELECT max(year) FROM '@/run=1/**'")).containsExactly("2030");
    run("CREATE TABLE t (zip INTEGER, id INTEGER, year SMALLINT, city VARCHAR)");
    run("COPY t FROM '@/run=1/**/*.parquet'");
    assertThat(rows("SELECT zip, id, year FROM t ORDER BY id"))
        .containsExactly("7|1|2029", "12|2|2030");
  }

  @Test
  void aStoredColumnWinsOverItsFolder() throws Exception {
    write("day=2030-01-31/Id=9/a.csv", "id\n1\n");
    assertThat(columns("'@/*/*/a.csv'")).isEqualTo("id BIGINT, day DATE");
    assertThat(rows("SELECT * FROM '@/*/*/a.csv'")).containsExactly("1|2030-01-31");
  }

  @Test
  void aFileIsNeverTakenForADamagedDataset() throws Exception {
    write("part-00000", "a,b\n1,2\n");
    assertThat(rows("SELECT * FROM '@/part-00000'")).containsExactly("1|2");
    run("COPY (SELECT 7) TO '@/a.parquet'");
    Files.move(folder.resolve("a.parquet"), folder.resolve("a.parquet.gzip"));
    assertThat(rows("SELECT * FROM '@/a.parquet.gzip'")).containsExactly("7");
    write("a.csv.zst", "x");
    fails("0A000", "SELECT * FROM '@/a.csv.zst'").hasMessageContaining("'zst'");
  }

  @Test
  void aPatternDoesNotReadOneFormatAsAnother() throws Exception {
    write("a.csv", "n\n1\n");
    write("b.tsv", "n\n2\n");
    write("c", "n\n3\n");
    assertThat(rows("SELECT sum(n) FROM '@/*'")).containsExactly("6");
    write("d.json", "[4]\n");
    fails("22000", "SELECT sum(n) FROM '@/*'").hasMessageContainingAll("a.csv", "d.json");
    assertThat(rows("SELECT sum(n) FROM read_csv('@/*')")).containsExactly("6");
  }
}
