package io.lancejdbc.scan.random;

import com.google.common.base.Throwables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Damages one file in copies of tables, scans each copy, and prints how many had which outcome. Its
 * arguments are a directory of intact tables, the first seed and a count. The exit status is 1
 * after any outcome but rows, XX001 or a plausible 0A000, and those copies are kept.
 */
final class DamageSearch {
  private static final List<String> FOLDERS =
      List.of("data", "data", "data", "_versions", "_deletions");
  private static final List<String> ENDINGS =
      List.of(" WHERE _rowaddr % 7 = 2", " LIMIT 3 OFFSET 30", " WHERE _rowid IN (0, 8, 299)");
  private static final String ROWS = "rows";

  /** A damaged manifest may give any number of rows to a fragment that lacks the columns. */
  private static final int MAX_ROWS = 100_000;

  private final Path intact;
  private final Path copies;
  private final Connection connection;
  private final List<Path> files = new ArrayList<>();
  private final Multiset<String> outcomes = TreeMultiset.create();
  private boolean failed;

  private DamageSearch(Path intact, Path copies, Connection connection) throws IOException {
    this.intact = intact;
    this.copies = copies;
    this.connection = connection;
    for (Path table : list(intact)) {
      // The names of manifests count down.
      files.add(list(table.resolve("_versions")).get(0));
      try (Stream<Path> all = Files.walk(table)) {
        // Lance names files at random, so they are ordered by size to let a seed repeat.
        all.filter(Files::isRegularFile)
            .filter(file -> List.of("data", "_deletions").contains(folder(file)))
            .sorted(Comparator.comparingLong(file -> file.toFile().length()))
            .forEach(files::add);
      }
    }
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    Path copies = Files.createTempDirectory("damaged");
    int first = Integer.parseInt(arguments[1]);
    DamageSearch search;
    try (Connection connection = Sql.connect(copies, "query_timeout=30")) {
      search = new DamageSearch(Path.of(arguments[0]), copies, connection);
      for (int seed = first; seed < first + Integer.parseInt(arguments[2]); seed++) {
        search.run(seed);
      }
    }
    search.outcomes.forEachEntry(
        (outcome, count) -> System.out.println("Outcome " + outcome + " " + count));
    System.exit(search.failed ? 1 : 0);
  }

  private void run(int seed) throws IOException {
    Dice dice = new Dice(seed);
    String folder = dice.any(FOLDERS);
    List<Path> candidates =
        files.stream()
            .filter(file -> folder(file).equals(folder) && !file.toString().endsWith(".blob"))
            .toList();
    Path victim = dice.any(candidates);
    Harm harm = Harm.pick(dice);
    // Each copy has a name of its own, since the driver may remember the files that it has read.
    String name = "t" + seed;
    Path table = copies.resolve(name + ".lance");
    copy(
        victim,
        harm.apply(Files.readAllBytes(victim), Files.readAllBytes(dice.any(candidates)), dice),
        table);
    System.out.println(name + " " + harm + " " + intact.relativize(victim));
    String outcome = ROWS;
    for (String ending : List.of("", dice.any(ENDINGS))) {
      try {
        if (dice.oneIn(2)) {
          byJdbc("SELECT * FROM " + name + ending);
        } else {
          byArrow("SELECT * FROM " + name + ending);
        }
      } catch (SQLException | IOException | RuntimeException e) {
        outcome = state(e);
        if (outcome.equals("0A000") && harm.keepsShape()) {
          System.out.println("  Refused: " + e.getMessage());
        } else if (!outcome.equals("XX001")) {
          System.out.println("FAULT in " + table + ": " + Throwables.getStackTraceAsString(e));
          outcomes.add(folder + " fault");
          failed = true;
          return;
        }
      }
    }
    outcomes.add(folder + " " + outcome);
    MoreFiles.deleteRecursively(table, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private void copy(Path victim, byte[] damaged, Path table) throws IOException {
    Path source = intact.resolve(intact.relativize(victim).getName(0));
    for (Path file : files.stream().filter(each -> each.startsWith(source)).toList()) {
      Path copy = table.resolve(source.relativize(file));
      Files.createDirectories(copy.getParent());
      if (file.equals(victim)) {
        Files.write(copy, damaged);
      } else {
        Files.createLink(copy, file);
      }
    }
  }

  private void byJdbc(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int width = result.getMetaData().getColumnCount();
      for (int row = 0; row < MAX_ROWS && result.next(); row++) {
        for (int column = 1; column <= width; column++) {
          read(result, column);
        }
      }
    }
  }

  private static void read(ResultSet result, int column) throws SQLException {
    try {
      Values.plain(result.getObject(column));
    } catch (SQLDataException e) {
      // Any 64 bits are a valid timestamp in Arrow, but java.time has fewer years.
      if (!(Throwables.getRootCause(e) instanceof DateTimeException)) {
        throw e;
      }
    }
  }

  private void byArrow(String sql) throws SQLException, IOException {
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        ArrowReader reader = connection.unwrap(LanceArrow.class).query(allocator, sql)) {
      int rows = 0;
      while (rows < MAX_ROWS && reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
      }
    }
  }

  private static String state(Exception failure) {
    if (Throwables.getCausalChain(failure).stream().anyMatch(Error.class::isInstance)) {
      return "error";
    }
    Throwable reported = failure instanceof IOException ? failure.getCause() : failure;
    return reported instanceof SQLException e ? e.getSQLState() : "exception";
  }

  private String folder(Path file) {
    return intact.relativize(file).getName(1).toString();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> entry.toString().matches(".*\\.(lance|manifest)"))
          .sorted()
          .toList();
    }
  }
}
