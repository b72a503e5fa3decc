package io.lancejdbc.scan.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@link DamageSearch} in a JVM with a heap of 256 MB. The system properties {@code
 * damage.first} and {@code damage.count} choose other seeds.
 */
final class RandomDamageTest {
  private static final int MAX_ROWS = 400;

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private Path intact;

  /** Lance records as many deleted rows as these in a bitmap, and fewer in an Arrow file. */
  @BeforeEach
  void writeTableWithBitmap() throws IOException, SQLException {
    intact = Files.createDirectory(folder.resolve("intact"));
    try (Connection connection = Sql.connect(intact)) {
      Sql.execute(connection, "CREATE TABLE many AS SELECT i, i / 9 AS runs FROM range(7000) r(i)");
      Sql.execute(connection, "DELETE FROM many WHERE i % 20 > 0");
    }
  }

  @Test
  void hundredsOfCorruptionsHarmNothing() throws IOException, InterruptedException {
    write(new SdkWriter(intact), true, 8);
    search(300);
  }

  @Test
  @Tag("services")
  void thousandsOfCorruptionsHarmNothing() throws IOException, InterruptedException {
    write(new SdkWriter(intact), true, 30);
    write(new LanceDbWriter(intact), false, 30);
    search(10_000);
  }

  private static void write(TableWriter writer, boolean sdk, int count) throws IOException {
    try (writer) {
      for (int seed = 1, written = 0; written < count; seed++) {
        RandomTable table = new RandomTable(seed, sdk);
        if (table.ids().size() <= MAX_ROWS) {
          table.write(writer);
          written++;
        }
      }
    }
  }

  private void search(int count) throws IOException, InterruptedException {
    ProcessBuilder child = ChildJvm.of(DamageSearch.class, folder);
    String first = System.getProperty("damage.first", "1");
    child
        .command()
        .addAll(
            List.of(
                intact.toString(),
                first,
                System.getProperty("damage.count", String.valueOf(count))));
    List<String> outcomes =
        ChildJvm.output(child).lines().filter(line -> line.startsWith("Outcome")).toList();
    outcomes.forEach(System.out::println);
    for (String kind : List.of("data", "_versions", "_deletions")) {
      assertThat(String.join("\n", outcomes)).contains(kind + " XX001", kind + " rows");
    }
  }
}
