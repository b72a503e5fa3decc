package io.lancejdbc.services;

import static io.lancejdbc.packaging.Launch.JAR;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A Windows JVM, which has no native library, creates and changes tables. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class WindowsWriteIT {
  @TempDir(factory = Wine.class)
  Path folder;

  @Test
  void everyKindOfChangeWorks() throws Exception {
    WindowsIT.check(
        folder,
        """
        jdbc:lance:$BACK\\my läke\\new?create=true
        CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR, v VECTOR(2), tags VARCHAR[])
        INSERT INTO t SELECT n, 'ö' || n, [n, 0], ['a'] FROM range(100) r(n)
        INSERT INTO t (id) VALUES (1) => 23505
        INSERT INTO t (id, s) VALUES (1, 'x'), (100, 'y') ON CONFLICT DO UPDATE SET s = excluded.s
        UPDATE t SET s = 'two' WHERE id = 2
        DELETE FROM t WHERE id BETWEEN 3 AND 98
        MERGE INTO t USING (VALUES (99)) o(id) ON o.id = t.id WHEN MATCHED THEN DELETE
        BEGIN
        DELETE FROM t
        ROLLBACK
        BEGIN
        INSERT INTO t (id, s) VALUES (7, 'seven')
        COMMIT
        SELECT s FROM t ORDER BY id => ö0, x, two, seven, y
        ALTER TABLE t CREATE TAG before
        ALTER TABLE t CREATE BRANCH side
        ALTER TABLE t ADD COLUMN n INT NOT NULL DEFAULT 2
        ALTER TABLE t ALTER COLUMN n TYPE VARCHAR
        ALTER TABLE t DROP COLUMN tags
        COMMENT ON TABLE t IS 'größe'
        TRUNCATE TABLE t
        SELECT count(*) FROM t VERSION AS OF 'side' => 5
        update RESTORE TABLE t TO VERSION AS OF 'before'
        ALTER TABLE t RENAME TO u => 0A000
        ALTER TABLE t DROP BRANCH side
        ALTER TABLE t DROP TAG before
        update OPTIMIZE t
        update VACUUM t RETAIN 0 HOURS
        SELECT count(*) FROM t VERSION AS OF 1 => 42704
        CREATE INDEX ON t (s)
        ALTER TABLE t RENAME TO u
        CREATE SCHEMA a
        CREATE SCHEMA a.b
        CREATE TABLE a.b.c AS SELECT * FROM u
        CREATE OR REPLACE TABLE a.b.c AS SELECT id FROM a.b.c
        ALTER TABLE a.b.c RENAME TO a.d
        ALTER TABLE a.d RENAME TO main.e
        CREATE TABLE "U" (i INT) => 42P07
        CREATE TABLE "a:b" (i INT) => 42602
        CREATE TABLE nul (i INT) => 42602
        CREATE EXTERNAL TABLE a.x (i INT) STORED AS LANCE LOCATION '$BACK\\my läke\\new\\in\\x'
        INSERT INTO a.x VALUES (1)
        jdbc:lance:$FORWARD/my läke/new
        SELECT i FROM a.x => 1
        SHOW TABLES => e, u
        ALTER TABLE u RENAME TO a.b.u
        DROP TABLE e
        DROP SCHEMA a => 2BP01
        ALTER TABLE a.b.u RENAME TO main.kept
        DROP SCHEMA a CASCADE
        """);
    Path lake = folder.resolve("my läke/new");
    assertThat(lake.toFile().list()).containsExactlyInAnyOrder("__manifest", "in", "kept.lance");
    try (Connection connection = DriverManager.getConnection("jdbc:lance:" + lake);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE INDEX ON kept (s)");
      ResultSet found = statement.executeQuery("SELECT id FROM kept WHERE s = 'seven'");
      assertThat(found.next()).isTrue();
      assertThat(found.getInt(1)).isEqualTo(7);
    }
  }

  /** Wine moves a folder with open files, which Windows itself refuses for as long as they are. */
  @Test
  void aTableWhoseFilesAreOpenIsCleanedUpMovedAndDropped() throws Exception {
    WindowsIT.check(
        folder,
        """
        jdbc:lance:$BACK
        CREATE TABLE t AS SELECT md5(n::VARCHAR) AS s FROM range(200000) r(n)
        open SELECT s FROM t
        DELETE FROM t WHERE s < '8'
        update OPTIMIZE t
        update VACUUM t RETAIN 0 HOURS
        drain => 200000
        open SELECT s FROM t
        ALTER TABLE t RENAME TO u
        open SELECT s FROM u
        DROP TABLE u
        CREATE TABLE u AS SELECT 1 AS i
        open SELECT i FROM u
        update VACUUM u
        """);
    assertThat(folder.toFile().list()).containsExactly("u.lance");
  }

  @Test
  void processesThatInsertBesideRenamesLoseNothing() throws Exception {
    Files.createDirectory(folder.resolve("lake"));
    String classPath = WindowsIT.classes() + ";" + Wine.path(JAR);
    String url = "jdbc:lance:" + Wine.path(folder.resolve("lake"));
    assertThat(Wine.java("", "-cp", classPath, RotationRace.class.getName(), url).quietOutput())
        .isEqualTo("lost: []\nunacknowledged: []\n");
  }
}
