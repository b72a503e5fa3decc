package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.index.IndexType;

class DamagedFilesTest {
  private static final String HINT = "latest_version_hint.json";

  @TempDir Path directory;

  enum Damage {
    MISSING,
    EMPTY,
    HALVED,
    NOISE,
    ZEROED_FOOTER,
    GARBLED_ENCODING
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedDataFileFailsOnlyTheQueriesThatReadIt(Damage damage)
      throws IOException, SQLException {
    Path table = write();
    List<String> files = new ArrayList<>();
    LanceTables.with(
        table, dataset -> files.add(dataset.getFragment(1).metadata().getFiles().get(0).getPath()));
    apply(damage, table.resolve("data").resolve(files.get(0)));
    try (Connection connection = Sql.connect(directory)) {
      for (String sql :
          List.of(
              "SELECT * FROM t",
              "SELECT max(name) FROM t",
              "SELECT id FROM t ORDER BY name LIMIT 1")) {
        assertFails("XX001", () -> Sql.rows(connection, sql))
            .hasMessageContaining("main.t")
            .hasMessageNotContainingAny(".rs:", "errno", "CDataJni");
      }
      assertThat(Sql.value(connection, "SELECT name FROM t LIMIT 1")).isEqualTo("n0");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"_versions", "_deletions", "_indices"})
  void otherFilesMissingOrCutShortAreDamage(String folder) throws IOException, SQLException {
    Path intact = write();
    LanceTables.index(intact, "id", IndexType.BTREE);
    LanceTables.delete(intact, "id = 3");
    try (Connection connection = Sql.connect(directory)) {
      for (Damage damage : List.of(Damage.MISSING, Damage.EMPTY, Damage.HALVED)) {
        Path table = FolderContents.copy(intact, directory.resolve(damage + ".lance"));
        try (Stream<Path> files = Files.walk(table.resolve(folder))) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            if (!file.endsWith(HINT)) {
              apply(damage, file);
            }
          }
        }
        assertFails(
                "XX001",
                () -> Sql.rows(connection, "SELECT * FROM \"" + damage + "\" WHERE id = 4"))
            .hasMessageContaining("main." + damage);
        assertThat(Sql.value(connection, "SELECT name FROM t WHERE id = 4")).isEqualTo("n4");
        Sql.execute(connection, "DROP TABLE \"" + damage + "\"");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"EMPTY", "HALVED"})
  void aChangeThatMeetsAFileCutShortReportsDamage(Damage damage) throws IOException, SQLException {
    Path table = write();
    Path earlier = latestManifest(table);
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "DELETE FROM t WHERE id = 3");
      apply(damage, earlier);
      assertFails("XX001", () -> Sql.execute(connection, "VACUUM t"))
          .hasMessageContaining("main.t");
    }
  }

  @Test
  void aTagWhoseManifestIsGoneIsDamage() throws IOException, SQLException {
    Path tagged = latestManifest(write());
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "ALTER TABLE t CREATE TAG v");
      Sql.execute(connection, "DELETE FROM t WHERE id = 3");
      Files.delete(tagged);
    }
    try (Connection connection = Sql.connect(directory)) {
      for (String sql : List.of("SELECT * FROM t", "RESTORE TABLE t TO")) {
        assertFails("XX001", () -> Sql.execute(connection, sql + " VERSION AS OF 'v'"))
            .hasMessageContaining("main.t");
      }
    }
  }

  @Test
  void aVectorIndexThatIsGoneIsDamageThatOptimizeNames() throws IOException, SQLException {
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT [i, 1]::VECTOR(2) v FROM range(3000) r(i)");
      Sql.execute(connection, "CREATE INDEX ON t USING IVF_FLAT (v)");
      Sql.execute(connection, "INSERT INTO t VALUES ([1, 2])");
    }
    Path copy = FolderContents.copy(directory.resolve("t.lance"), directory.resolve("u.lance"));
    Files.move(copy.resolve("_indices"), copy.resolve("elsewhere"));
    try (Connection connection = Sql.connect(directory);
        Statement statement = connection.createStatement()) {
      assertFails("XX001", () -> Sql.rows(connection, "FROM vector_search('u', 'v', [7, 1], 2)"))
          .hasMessageContaining("main.u");

      statement.execute("OPTIMIZE u");

      assertThat(statement.getWarnings().getMessage()).contains("v_idx", "Its files are gone");
    }
  }

  @Test
  void aLostLatestManifestDoesNotPassForTheVersionBefore() throws IOException, SQLException {
    Path table = write();
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "DELETE FROM t WHERE id = 3");
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("99");
      Files.delete(latestManifest(table));
      for (String sql : List.of("SELECT count(*) FROM t", "INSERT INTO t VALUES (1, 'x')")) {
        assertFails("XX001", () -> Sql.execute(connection, sql))
            .hasMessageContainingAll("main.t", "version 2", HINT);
      }
      Files.delete(table.resolve("_versions").resolve(HINT));
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("100");
    }
  }

  @Test
  void noChangedByteOfAManifestEndsTheProcess() throws IOException, SQLException {
    Path manifest = latestManifest(write());
    byte[] intact = Files.readAllBytes(manifest);
    Set<String> states = new HashSet<>();
    try (Connection connection = Sql.connect(directory)) {
      for (int position = 0; position < intact.length; position++) {
        byte[] bytes = intact.clone();
        bytes[position] ^= 0x44;
        Files.write(manifest, bytes);
        try {
          Sql.rows(connection, "DESCRIBE t");
          Sql.rows(connection, "SELECT count(*) FROM t");
        } catch (SQLException e) {
          states.add(e.getSQLState());
        }
      }
      assertThat(states).contains("XX001", "0A000").doesNotContain("XX000");
      Files.write(manifest, intact);
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("100");
    }
  }

  @Test
  void anEarlierManifestIsCheckedWhenItIsRead() throws IOException, SQLException {
    Path table = write();
    Path first = latestManifest(table);
    LanceTables.delete(table, "id = 3");
    replace(first, "int32", "int33");
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("99");
      assertFails("0A000", () -> Sql.rows(connection, "SELECT * FROM t VERSION AS OF 1"))
          .hasMessageContainingAll("column id", "int33");
    }
  }

  @Test
  void aTableWithAnUnknownKindOfIndexIsReadWithoutIndexes() throws IOException, SQLException {
    Path table = write();
    LanceTables.index(table, "id", IndexType.BTREE);
    LanceTables.index(table, "name", IndexType.BITMAP);
    replace(latestManifest(table), "BTreeIndexDetails", "XTreeIndexDetails");
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.value(connection, "SELECT name FROM t WHERE id = 4")).isEqualTo("n4");
      assertThat(Sql.value(connection, "SELECT id FROM t WHERE name = 'n4'")).isEqualTo("4");
    }
  }

  /** The names of manifests count down. */
  private static Path latestManifest(Path table) throws IOException {
    try (Stream<Path> files = Files.list(table.resolve("_versions"))) {
      return files.min(Comparator.naturalOrder()).orElseThrow();
    }
  }

  static void replace(Path file, String text, String replacement) throws IOException {
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, bytes.replace(text, replacement), StandardCharsets.ISO_8859_1);
  }

  private Path write() {
    Path table = directory.resolve("t.lance");
    LanceTables.write(
        table,
        List.of(column("id", DataType.INTEGER), column("name", DataType.VARCHAR)),
        IntStream.range(0, 100).mapToObj(id -> row(id, "n" + id)).toList(),
        50);
    return table;
  }

  private static void apply(Damage damage, Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Files.delete(file);
    switch (damage) {
      case EMPTY -> bytes = new byte[0];
      case HALVED -> bytes = Arrays.copyOf(bytes, bytes.length / 2);
      case NOISE -> new Random(1).nextBytes(bytes);
      case ZEROED_FOOTER -> Arrays.fill(bytes, bytes.length - 40, bytes.length - 8, (byte) 0);
      case GARBLED_ENCODING ->
          bytes[new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("PageLayout")]++;
      default -> {
        return;
      }
    }
    Files.write(file, bytes);
  }
}
