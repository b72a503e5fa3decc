package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Disturbs the steps of a script in another JVM. docs/crashes.md has the method. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "uses /proc and util-linux")
@Tag("slow")
class CrashTest {
  private static final long SEED = Long.getLong("crash.seed", 1);
  private static final int KILLS = Integer.getInteger("crash.kills", 1);
  private static final int STEPS = Integer.getInteger("crash.steps", 2);
  private static final String KINDS = System.getProperty("crash.kinds", ".*");

  private static Rehearsal rehearsal;

  @TempDir Path scratch;
  private final Random random = new Random(SEED);
  private final Multiset<String> outcomes = TreeMultiset.create();
  private final List<String> faults = new ArrayList<>();
  private int copies;

  private interface Check {
    String outcome() throws Exception;
  }

  @BeforeAll
  static void rehearse(@TempDir Path folder) throws IOException, SQLException {
    rehearsal = new Rehearsal(folder, new Random(SEED));
  }

  @AfterEach
  void report(TestInfo test) {
    System.out.println(test.getDisplayName() + " " + outcomes.size() + " " + outcomes);
    assertThat(faults).as("faults of seed " + SEED).isEmpty();
  }

  @Test
  void aKilledWriterLosesNothing() throws Exception {
    List<Integer> order = shuffledSteps().stream().filter(index -> index > 0).toList();
    for (int kill = 0; kill < KILLS; kill++) {
      int index = order.get(kill % order.size());
      Step step = rehearsal.step(index);
      try (Writer writer = new Writer()) {
        Path catalog = copy(rehearsal.filesBefore(index - 1));
        writer.connect(catalog);
        writer.run(rehearsal.step(index - 1).statements());
        writer.run(step.preparation());
        Map<Path, Long> files = sizes(catalog);
        // Until its first file, a statement has only read, so most kills wait for some entries.
        int entries = random.nextInt(changedEntries(index).size() + 2);
        writer.send(step.change());
        while (!writer.hasAnswered() && changesSince(files, catalog) < entries) {
          LockSupport.parkNanos(500_000);
        }
        LockSupport.parkNanos(random.nextLong(entries == 0 ? 100_000_000 : 2_000_000));
        boolean acknowledged = writer.kill();
        check(
            index,
            () -> {
              if (acknowledged) {
                rehearsal.assertBefore(index + 1, catalog);
              }
              boolean untouched = isUnchanged(catalog, files);
              boolean applied = rehearsal.resume(index, catalog);
              return acknowledged
                  ? "acknowledged"
                  : applied ? "committed" : untouched ? "untouched" : "midway";
            });
      }
    }
  }

  @Test
  void everyMomentOfAWriteIsWhole() throws Exception {
    try (Writer writer = new Writer();
        Freezer freezer = new Freezer(writer.pid())) {
      for (int index : sampledSteps()) {
        Path catalog = prepare(writer, index, copy(rehearsal.filesBefore(index)));
        Map<Path, Long> seen = sizes(catalog);
        writer.send(rehearsal.step(index).change());
        while (!writer.hasAnswered()) {
          freezer.freeze();
          if (!isUnchanged(catalog, seen)) {
            seen = sizes(catalog);
            check(index, () -> rehearsal.resume(index, copy(catalog)) ? "committed" : "midway");
          }
          freezer.thaw();
          LockSupport.parkNanos(random.nextLong(200_000));
        }
        assertThat(writer.answer()).isEqualTo(Writer.DONE);
      }
    }
  }

  @Test
  void aFullDiskLosesNothing() throws Exception {
    try (SmallDisk disk = new SmallDisk(Files.createDirectory(scratch.resolve("disk")))) {
      Writer writer = disk.writer();
      for (int index : sampledSteps()) {
        for (SmallDisk.Shortage shortage : SmallDisk.Shortage.values()) {
          String answer = "";
          for (int left = 0;
              !answer.equals(Writer.DONE);
              left += 1 + random.nextInt(1 + left / 4)) {
            assertThat(left).as(answer).isLessThan(SmallDisk.CAPACITY);
            Path catalog = disk.folder().resolve("catalog-" + copies++);
            FolderContents.copy(rehearsal.filesBefore(index), disk.fromOutside(catalog));
            prepare(writer, index, catalog);
            disk.fill(shortage, left);
            answer = writer.attempt(rehearsal.step(index).change());
            checkAnswer(index, answer, "53100", copy(disk.fromOutside(catalog)));
            disk.free();
            checkRepeat(writer, index, answer);
            delete(disk.fromOutside(catalog));
          }
        }
      }
    }
  }

  @Test
  void aFullTempDirectoryFailsOnlyItsStatement() throws Exception {
    String rows = "SELECT i, md5('' || i) AS h FROM generate_series(1, 30000) AS g(i)";
    try (SmallDisk disk = new SmallDisk(Files.createDirectory(scratch.resolve("disk")))) {
      Writer writer = disk.writer();
      Path catalog = Files.createDirectory(scratch.resolve("catalog"));
      writer.connect(catalog + "?memory_limit=1MB&temp_directory=" + disk.folder());
      writer.run(List.of("CREATE TABLE t AS " + rows + " LIMIT 1"));
      for (int left : new int[] {0, 20}) {
        disk.fill(SmallDisk.Shortage.PAGES, left);
        assertThat(writer.attempt("CREATE TEMP TABLE x AS " + rows)).startsWith("53100");
        writer.run(List.of("BEGIN", "INSERT INTO t VALUES (0, 'kept')"));
        for (String sql :
            List.of(
                rows + " ORDER BY h",
                "SELECT h, count(*) FROM (" + rows + ") GROUP BY h",
                "SELECT * FROM (" + rows + ") a JOIN (" + rows + ") b USING (h)",
                "INSERT INTO t " + rows)) {
          assertThat(writer.attempt(sql)).as(sql).startsWith("53100");
        }
        writer.run(List.of("COMMIT"));
        disk.free();
      }
      writer.run(List.of("BEGIN", "INSERT INTO t " + rows + " ORDER BY h", "COMMIT"));
      try (Connection connection = Sql.connect(catalog)) {
        assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("30003");
      }
    }
  }

  @Test
  void anUnwritableFolderLosesNothing() throws Exception {
    // Root obeys permissions once it has no capabilities, and can still read its class path.
    boolean root = Files.getAttribute(scratch, "unix:uid").equals(0);
    String[] launcher =
        root ? new String[] {"setpriv", "--bounding-set=-all", "--inh-caps=-all"} : new String[0];
    assumeTrue(Writer.canLaunch(launcher), "setpriv cannot drop root's capabilities");
    try (Writer writer = new Writer(launcher)) {
      for (int index : sampledSteps()) {
        for (Path folder : changedFolders(index)) {
          Path catalog = prepare(writer, index, copy(rehearsal.filesBefore(index)));
          Path closed = catalog.resolve(folder);
          Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("r-x------"));
          String answer = writer.attempt(rehearsal.step(index).change());
          checkAnswer(index, answer, "42501", copy(catalog));
          open(catalog);
          checkRepeat(writer, index, answer);
        }
      }
    }
  }

  /** A failure must have the state and change nothing, and a success must be whole. */
  private void checkAnswer(int index, String answer, String state, Path catalog) {
    check(
        index,
        () -> {
          open(catalog);
          boolean done = answer.equals(Writer.DONE);
          assertThat(answer).matches(Writer.DONE + "|" + state + " .*");
          rehearsal.assertBefore(done ? index + 1 : index, catalog);
          rehearsal.resume(index, catalog);
          delete(catalog);
          return done ? "done" : "refused";
        });
  }

  /** Once the obstacle is gone, the connection that met it must be able to do the step. */
  private void checkRepeat(Writer writer, int index, String answer) throws InterruptedException {
    if (!answer.equals(Writer.DONE)) {
      for (String sql : rehearsal.step(index).statements()) {
        String again = writer.attempt(sql);
        if (!again.equals(Writer.DONE)) {
          faults.add(sql + " gave " + again + " after " + answer);
        }
      }
    }
  }

  private void check(int index, Check check) {
    Step step = rehearsal.step(index);
    try {
      outcomes.add(step.kind() + " " + check.outcome());
    } catch (Exception | AssertionError e) {
      faults.add("step " + index + ", " + step.change() + ": " + e);
      System.out.println(faults.get(faults.size() - 1).replaceAll("\\s+", " "));
    }
  }

  private List<Integer> shuffledSteps() {
    List<Integer> order = new ArrayList<>(IntStream.range(0, rehearsal.size()).boxed().toList());
    Collections.shuffle(order, random);
    return order.stream().filter(index -> rehearsal.step(index).kind().matches(KINDS)).toList();
  }

  private List<Integer> sampledSteps() {
    return shuffledSteps().stream().limit(STEPS).toList();
  }

  private static Path prepare(Writer writer, int index, Path catalog) throws InterruptedException {
    writer.connect(catalog);
    writer.run(rehearsal.step(index).preparation());
    return catalog;
  }

  private Path copy(Path catalog) throws IOException {
    return FolderContents.copy(catalog, scratch.resolve("copy-" + copies++));
  }

  /** Returns the files and folders that a step adds or removes. */
  private static Set<Path> changedEntries(int index) throws IOException {
    return Sets.symmetricDifference(
        sizes(rehearsal.filesBefore(index)).keySet(),
        sizes(rehearsal.filesBefore(index + 1)).keySet());
  }

  private static List<Path> changedFolders(int index) throws IOException {
    Path before = rehearsal.filesBefore(index);
    return changedEntries(index).stream()
        .map(entry -> entry.resolveSibling(""))
        .filter(folder -> Files.isDirectory(before.resolve(folder)))
        .distinct()
        .toList();
  }

  private static void open(Path catalog) throws IOException {
    for (Path entry : sizes(catalog).keySet()) {
      assertThat(catalog.resolve(entry).toFile().setWritable(true)).isTrue();
    }
  }

  private static int changesSince(Map<Path, Long> files, Path catalog) {
    try {
      return Sets.symmetricDifference(files.keySet(), sizes(catalog).keySet()).size();
    } catch (IOException | UncheckedIOException changing) {
      return 1;
    }
  }

  private static boolean isUnchanged(Path catalog, Map<Path, Long> files) {
    try {
      return sizes(catalog).equals(files);
    } catch (IOException | UncheckedIOException changing) {
      return false;
    }
  }

  private static Map<Path, Long> sizes(Path catalog) throws IOException {
    Map<Path, Long> sizes = new TreeMap<>();
    try (Stream<Path> entries = Files.walk(catalog)) {
      for (Path entry : entries.toList()) {
        sizes.put(catalog.relativize(entry), Files.size(entry));
      }
    }
    return sizes;
  }

  private static void delete(Path folder) throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
