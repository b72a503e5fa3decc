package io.lancejdbc.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar without any native library, on a folder and on a served one. */
class WithoutLibraryIT {
  @TempDir static Path folder;
  private static Path jar;
  private static Process server;
  private static String url;

  @BeforeAll
  static void serve() throws IOException {
    Path lake = Files.createDirectory(folder.resolve("lake"));
    server =
        new ProcessBuilder(
                Launch.ROOT.resolve("bin/lance-sql").toString(),
                "serve",
                lake.toString(),
                "--port",
                "0")
            .redirectError(folder.resolve("server.log").toFile())
            .start();
    jar = folder.resolve("bare.jar");
    int removed = 0;
    try (ZipFile whole = new ZipFile(Launch.JAR.toFile());
        ZipOutputStream bare = new ZipOutputStream(Files.newOutputStream(jar))) {
      bare.setLevel(Deflater.NO_COMPRESSION);
      for (ZipEntry entry : Collections.list(whole.entries())) {
        if (entry.getName().matches(".*\\.(so|dylib|jnilib|dll)")) {
          removed++;
        } else {
          bare.putNextEntry(new ZipEntry(entry.getName()));
          whole.getInputStream(entry).transferTo(bare);
        }
      }
    }
    assertThat(removed).isGreaterThanOrEqualTo(3);
    BufferedReader output = server.inputReader(StandardCharsets.UTF_8);
    url = output.readLine().replaceFirst(".*(jdbc:lance:\\S+).*", "$1");
    assertThat(url).startsWith("jdbc:lance:http://127.0.0.1:");
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.destroy();
    server.waitFor();
  }

  @Test
  void aServiceIsReadWrittenAndSearched() throws Exception {
    Path csv = folder.resolve("more.csv");
    String script =
        """
        CREATE TABLE t (id INT PRIMARY KEY, body VARCHAR, v VECTOR(2));
        INSERT INTO t VALUES (1, 'red foxes', [1, 0]), (2, 'a dog', [0, 1]), (3, 'gone', [5, 5]);
        UPDATE t SET body = body || ' barks' WHERE id = 2;
        DELETE FROM t WHERE id = 3;
        COPY (SELECT 4 AS id, 'copied' AS body) TO '%1$s';
        COPY t (id, body) FROM '%1$s';
        CREATE INDEX ON t USING INVERTED (body);
        SELECT id, body FROM t ORDER BY id;
        SELECT count(*) AS earlier FROM t VERSION AS OF 2;
        SELECT id AS nearest FROM t ORDER BY l2_distance(v, [0, 2]) LIMIT 1;
        SELECT id AS fox FROM full_text_search('t', 'body', 'fox');
        SELECT id AS fused FROM hybrid_search('t', 'v', [0, 2], 'body', 'dog', k => 1);
        CREATE TEMP TABLE own (id INT PRIMARY KEY, n INT) AS SELECT id, 0 FROM t;
        BEGIN;
        DELETE FROM own WHERE id = 1;
        INSERT INTO own VALUES (9, 9);
        COMMIT;
        UPDATE own SET n = n + id WHERE id > 2;
        SELECT id, n FROM own ORDER BY n DESC LIMIT 5;
        TRUNCATE TABLE own;
        SELECT count(*) AS remaining FROM own;
        """
            .formatted(csv);
    assertThat(sql(url, script).quietOutput().lines().filter(line -> !line.isEmpty()))
        .containsExactly(
            "id,body",
            "1,red foxes",
            "2,a dog barks",
            "4,copied",
            "earlier",
            "3",
            "nearest",
            "2",
            "fox",
            "1",
            "fused",
            "2",
            "id,n",
            "9,18",
            "4,4",
            "2,0",
            "remaining",
            "0");
  }

  @Test
  void aFolderIsReadAndParquetIsRefused() throws Exception {
    Launch launch =
        sql(
            Launch.SHOP,
            "SELECT max(quantity) AS n FROM orders; COPY orders TO '"
                + folder.resolve("x.parquet")
                + "';");

    assertThat(launch.out().lines()).startsWith("n", "10");
    assertThat(launch.err()).contains("0A000", "no Parquet library");
  }

  private static Launch sql(String target, String script) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Launch.run(List.of(java, "-jar", jar.toString(), target, "--format", "csv"), script);
  }
}
