package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Opens what a power cut may leave of a traced run. docs/crashes.md has the method. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "uses strace")
class PowerCutTest {
  private static final long SEED = Long.getLong("crash.seed", 1);
  private static final int CUTS = Integer.getInteger("crash.cuts", 2_000);

  @TempDir Path scratch;
  private final Multiset<String> outcomes = TreeMultiset.create();

  @Test
  void aFewCutsLoseNothing() throws Exception {
    assumeTrue(Writer.canLaunch(Trace.launcher(scratch.resolve("probe"))), "needs strace");
    assertThat(faults(new Recording(scratch, PowerCutScript.brief(), "full"), 32)).isEmpty();
  }

  @Test
  @Tag("services")
  void noCutInAnyKindOfStatementLosesAnything() throws Exception {
    unpackLibrary();
    Recording recording = new Recording(scratch, PowerCutScript.whole(), "full");
    assertThat(faults(recording, CUTS)).as("faults of seed " + SEED).isEmpty();
  }

  @Test
  @Tag("services")
  void withoutSyncsTheSameCutsDoHarm() throws Exception {
    assertThat(faults(new Recording(scratch, PowerCutScript.brief(), "off"), 100))
        .anyMatch(fault -> fault.contains("acknowledged facts"))
        .anyMatch(fault -> fault.contains("java.sql."));
  }

  @Test
  @Tag("services")
  void aSyncedCommitSecuresWhatItInherits() throws Exception {
    unpackLibrary();
    Recording recording = new Recording(scratch, PowerCutScript.syncedAtLast(), "off");
    int end = Iterables.getLast(recording.spans()).end();
    Random random = new Random(SEED);
    for (int trial = 0; trial < 40; trial++) {
      try (Connection connection = Sql.connect(recording.cut(end, random))) {
        assertThat(Sql.column(connection, "SELECT id FROM t WHERE n BETWEEN 24 AND 30"))
            .containsExactly("8", "10");
      }
    }
  }

  /** Otherwise the trace could hold all its bytes. */
  private static void unpackLibrary() {
    NativeRuntime.ensureLoaded();
  }

  private List<String> faults(Recording recording, int cuts) throws IOException {
    List<String> faults = new ArrayList<>();
    Random seeds = new Random(SEED);
    for (int trial = 0; trial < cuts; trial++) {
      Random random = new Random(seeds.nextLong());
      Recording.Span span = recording.spans().get(trial % recording.spans().size());
      int moment =
          random.nextInt(4) == 0
              ? span.answers().get(random.nextInt(span.answers().size())).moment()
              : 1 + random.nextInt(span.start(), span.end());
      Path catalog = recording.cut(moment, random);
      try (Connection connection = Sql.connect(catalog, "synchronous=off")) {
        outcomes.add(check(connection, span, moment, random));
      } catch (SQLException | AssertionError e) {
        outcomes.add("fault");
        faults.add(
            "%nTrial %s, after %s of the %s calls of %s: %s"
                .formatted(
                    trial, moment - span.start(), span.end() - span.start(), span.statements(), e));
      }
      Recording.delete(catalog);
    }
    System.out.println(cuts + " cuts in " + recording.spans().size() + " steps " + outcomes);
    return faults;
  }

  private static String check(Connection connection, Recording.Span span, int moment, Random random)
      throws SQLException {
    List<String> found = CatalogFacts.of(connection);
    List<String> tables = CatalogFacts.tables(connection);
    for (String table : tables) {
      CatalogFacts.readSomeVersion(connection, table, random);
    }
    String outcome;
    if (span.statements().size() > 1) {
      assertThat(withoutVersions(found)).isEqualTo(ofGroup(span, moment, found));
      outcome = "side by side";
    } else if (moment == span.end()) {
      assertThat(found).as("the acknowledged facts").isEqualTo(span.after());
      outcome = "acknowledged";
    } else {
      assertThat(found).isIn(span.before(), span.after());
      outcome = found.equals(span.before()) ? "absent" : "whole";
    }
    if (random.nextInt(4) == 0) {
      removeLeftovers(connection, tables);
      assertThat(CatalogFacts.of(connection)).as("the facts after a clean-up").isEqualTo(found);
    }
    String sql = span.statements().get(0);
    if (outcome.equals("absent") && !sql.equals("COMMIT")) {
      Sql.execute(connection, sql);
    }
    writeAgain(connection);
    return outcome;
  }

  /** Each statement marks its rows. They are all there or, until it is acknowledged, all absent. */
  private static List<String> ofGroup(Recording.Span span, int moment, List<String> found) {
    List<String> expected = new ArrayList<>(withoutVersions(span.after()));
    for (Trace.Answer answer : span.answers()) {
      String mark = answer.text().replaceFirst(".*(#\\d+#).*", "$1");
      if (answer.moment() > moment && found.stream().noneMatch(fact -> fact.contains(mark))) {
        expected.removeIf(fact -> fact.contains(mark));
      }
    }
    return expected;
  }

  private static List<String> withoutVersions(List<String> facts) {
    return facts.stream().filter(fact -> !fact.startsWith(CatalogFacts.VERSION)).toList();
  }

  private static void removeLeftovers(Connection connection, List<String> tables)
      throws SQLException {
    Sql.execute(connection, "CREATE TABLE passing (id INTEGER)");
    Sql.execute(connection, "DROP TABLE passing");
    for (String table : tables) {
      Sql.execute(connection, "VACUUM " + table + " RETAIN 0 DAYS");
    }
  }

  private static void writeAgain(Connection connection) throws SQLException {
    List<String> tables = CatalogFacts.tables(connection);
    String table = tables.isEmpty() ? "t" : tables.get(0);
    if (tables.isEmpty()) {
      Sql.execute(connection, "CREATE TABLE t (id INTEGER)");
    }
    Sql.execute(connection, "INSERT INTO " + table + " (id) VALUES (999)");
    assertThat(Sql.column(connection, "SELECT id FROM " + table)).containsOnlyOnce("999");
  }
}
