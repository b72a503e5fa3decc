package io.lancejdbc.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.MoreFiles;
import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceDb;
import io.lancejdbc.testing.Sql;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Four {@link Teller} processes meet kills and power cuts. docs/crashes.md has the method. */
@Tag("services")
@EnabledOnOs(value = OS.LINUX, disabledReason = "uses strace")
class BankTest {
  private static final int KILLS = Integer.getInteger("bank.kills", 20);
  private static final int CUTS = Integer.getInteger("bank.cuts", 250);
  private static final int TRACED_TRANSFERS = 12;

  @TempDir Path scratch;
  private final Random random = new Random(Long.getLong("crash.seed", 1));
  private final long[] acknowledged = new long[Teller.COUNT];
  private final Multiset<String> found = TreeMultiset.create();

  @Test
  void killsLoseNoMoney() throws Exception {
    Path catalog = Files.createDirectory(scratch.resolve("bank"));
    Teller.openBank(catalog);
    Process[] tellers = new Process[Teller.COUNT];
    try (Connection auditor = Sql.connect(catalog, "read_only=true")) {
      for (int i = 0; i < tellers.length; i++) {
        tellers[i] = start(catalog, i);
      }
      for (int kill = 0; kill < KILLS; kill++) {
        int victim = kill % tellers.length;
        BufferedReader output = tellers[victim].inputReader(UTF_8);
        acknowledge(output.readLine());
        awaitCommitOf(tellers[victim], catalog, random.nextBoolean());
        LockSupport.parkNanos(random.nextInt(2_000_000));
        assertThat(tellers[victim].isAlive()).as("teller " + victim + " is alive").isTrue();
        tellers[victim].toHandle().destroyForcibly();
        tellers[victim].onExit().join();
        found.add(leftovers(catalog));
        output.lines().forEach(this::acknowledge);
        audit(auditor);
        assertThat(Teller.transfers(auditor, victim)).isLessThanOrEqualTo(acknowledged[victim] + 1);
        tellers[victim] = start(catalog, victim);
      }
    } finally {
      Arrays.stream(tellers)
          .filter(Objects::nonNull)
          .forEach(teller -> teller.destroyForcibly().onExit().join());
    }
    System.out.println(
        KILLS + " kills left " + found + " in " + Arrays.stream(acknowledged).sum() + " transfers");
    goOn(catalog);
    assertLanceDbAgrees(catalog);
  }

  private static Process start(Path catalog, int number) throws IOException {
    return Teller.process(catalog, number, Integer.MAX_VALUE)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  /** Waits until a process has the file of the catalog's lock open, and maybe for a decision. */
  private static void awaitCommitOf(Process teller, Path catalog, boolean decided)
      throws IOException {
    while (teller.isAlive()) {
      for (Path handle : MoreFiles.listFiles(Path.of("/proc/" + teller.pid() + "/fd"))) {
        try {
          if (Files.readSymbolicLink(handle).startsWith(catalog.toRealPath().resolve("_commits"))
              && (!decided || leftovers(catalog).equals("a decision"))) {
            return;
          }
        } catch (NoSuchFileException closed) {
          continue;
        }
      }
      LockSupport.parkNanos(500_000);
    }
  }

  @Test
  void powerCutsLoseNoMoney() throws Exception {
    Path folder = scratch.toRealPath();
    Path catalog = Files.createDirectory(folder.resolve("bank-whole"));
    Path trace = folder.resolve("trace");
    ProcessBuilder bank = Teller.process(catalog, -1, TRACED_TRANSFERS);
    bank.command().addAll(0, List.of(Trace.launcher(trace)));
    ChildJvm.output(bank);
    Disk disk = new Disk(catalog);
    List<Trace.Answer> answers = Trace.replay(trace, disk, 1 + Teller.COUNT * TRACED_TRANSFERS);
    for (int cut = 0; cut < CUTS; cut++) {
      int moment = random.nextInt(answers.get(0).moment(), disk.now() + 1);
      Path copy = folder.resolve("bank-" + (10_000 + cut));
      disk.restore(moment, random.nextInt(3) / 2.0, random.nextInt(2) / 2.0, random, copy);
      Arrays.fill(acknowledged, 0);
      answers.stream()
          .skip(1)
          .filter(answer -> answer.moment() <= moment)
          .forEach(answer -> acknowledge(answer.text()));
      found.add(leftovers(copy));
      Map<Path, String> files = FolderContents.of(copy);
      try (Connection auditor = Sql.connect(copy)) {
        audit(auditor);
      }
      assertThat(FolderContents.of(copy)).as("the files after reading").isEqualTo(files);
      goOn(copy);
      if (cut % 50 == 0) {
        assertLanceDbAgrees(copy);
      }
      Recording.delete(copy);
    }
    System.out.println(CUTS + " cuts left " + found);
    assertThat(found.elementSet()).contains("a decision", "a reservation", "nothing");
  }

  private void acknowledge(String line) {
    assertThat(line).as("a teller's output").matches("\\d \\d+");
    acknowledged[line.charAt(0) - '0'] = Long.parseLong(line.substring(2));
  }

  private static String leftovers(Path catalog) {
    String[] decisions =
        catalog.resolve("_commits").toFile().list((folder, name) -> !name.startsWith("."));
    if (decisions != null && decisions.length > 0) {
      return "a decision";
    }
    return Teller.TABLES.stream()
            .anyMatch(table -> Files.exists(catalog.resolve(table + ".lance/.reserved")))
        ? "a reservation"
        : "nothing";
  }

  private void audit(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    assertThat(Teller.total(connection)).isEqualTo(Teller.TOTAL);
    for (int i = 0; i < Teller.COUNT; i++) {
      assertThat(Teller.transfers(connection, i)).isGreaterThanOrEqualTo(acknowledged[i]);
    }
    connection.setAutoCommit(true);
  }

  /** Makes one more transfer, which must change nothing else that readers have seen. */
  private void goOn(Path catalog) throws SQLException {
    try (Connection connection = Sql.connect(catalog, "synchronous=off")) {
      String all = "SELECT sum(transfers) FROM c";
      long before = Long.parseLong(Sql.value(connection, all));
      connection.setAutoCommit(false);
      Teller.transfer(connection, 0, random);
      audit(connection);
      assertThat(Long.parseLong(Sql.value(connection, all))).isEqualTo(before + 1);
    }
  }

  private static void assertLanceDbAgrees(Path catalog) throws IOException {
    try (LanceDb lanceDb = new LanceDb(catalog)) {
      long total = 0;
      for (String table : Teller.TABLES) {
        total += lanceDb.ask("sum", "name", table, "column", "money").asLong();
      }
      assertThat(total).isEqualTo(Teller.TOTAL);
    }
  }
}
