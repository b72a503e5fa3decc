package io.lancejdbc.turns;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.lancejdbc.platform.LoaderWithoutLibraries;
import io.lancejdbc.testing.LanceDb;
import io.lancejdbc.testing.Sql;
import io.lancejdbc.turns.History.Change;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LanceDB, the bare SDK and the driver, with and without the library, share an indexed table. */
@Tag("services")
class TableTurnsTest {
  private static final long SEED = Long.getLong("rounds.seed", 1);
  private static final int ROUNDS = Integer.getInteger("rounds.count", 40);
  private static final int UPSERT_RACES = 80;

  @TempDir Path catalog;
  private final List<String> log = new ArrayList<>();
  private LanceDbParty lanceDb;
  private SdkParty sdk;
  private DriverParty driver;
  private DriverParty pureJava;
  private Random random;
  private History history;
  private boolean stableRowIds;

  @BeforeEach
  void start(@TempDir Path scratch) throws IOException, SQLException {
    lanceDb = new LanceDbParty(new LanceDb(catalog));
    sdk = new SdkParty(catalog.resolve("t.lance"), scratch);
    driver = new DriverParty("the driver", Sql.connect(catalog, "query_timeout=120"));
    pureJava =
        new DriverParty(
            "the driver without the library",
            LoaderWithoutLibraries.DRIVER.connect("jdbc:lance:" + catalog, new Properties()));
  }

  @AfterEach
  void stop() throws SQLException {
    lanceDb.db().close();
    driver.connection().close();
    pureJava.connection().close();
    sdk.close();
  }

  @ParameterizedTest
  @CsvSource({"0, false, false", "1, false, true", "2, true, false", "3, true, true"})
  void allEndEachRoundWithTheSameRows(int run, boolean stable, boolean indexedByLanceDb)
      throws Exception {
    random = new Random(SEED * 7_919 + run * 104_729L);
    history = new History(random);
    stableRowIds = stable;
    create(indexedByLanceDb);
    for (int round = 0; round < ROUNDS; round++) {
      try {
        if (random.nextInt(3) == 0) {
          race();
        } else {
          turn();
        }
        check();
      } catch (Exception | AssertionError e) {
        throw new AssertionError("Seed " + SEED + ": " + e + "\n" + String.join("\n", log), e);
      }
    }
  }

  @Test
  void racingUpsertsAddAKeyOnce() throws Exception {
    random = new Random(SEED);
    Sql.execute(pureJava.connection(), "CREATE TABLE t (" + Row.COLUMNS + ")");
    for (int id = 0; id < UPSERT_RACES; id++) {
      List<Row> row = List.of(new Row(id, random.nextInt(2), "w"));
      List<Party> parties =
          Arrays.asList(id % 4 == 0 ? sdk : lanceDb, id % 3 == 0 ? pureJava : driver);
      Collections.shuffle(parties, random);
      Change upsert = new Change("upsert " + id, party -> party.upsert(row));
      compete(parties, List.of(upsert, upsert));
      assertThat(driver.rows(null, "id + 0 = " + id)).as("after %s", log).isEqualTo(row);
      log.clear();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anIndexBuiltBesideABackfillGivesNoOldValues(boolean byLanceDb) throws Exception {
    history = new History(new Random(SEED));
    create(false);
    Party builder = byLanceDb ? lanceDb : sdk;
    History.Action index =
        byLanceDb
            ? party -> lanceDb.db().ask("index", "column", "n", "method", "BTREE")
            : party -> sdk.index("n");
    builder.pin();
    apply(driver, history.backfill());
    attempt(builder, new Change("index", index));
    check();
  }

  private void create(boolean indexedByLanceDb) throws Exception {
    Sql.execute(
        pureJava.connection(),
        "CREATE TABLE t (" + Row.COLUMNS + ") WITH (stable_row_ids = " + stableRowIds + ")");
    apply(pureJava, history.insert(300));
    for (List<String> index :
        List.of(List.of("n", "BTREE"), List.of("body", "INVERTED"), List.of("v", "IVF_FLAT"))) {
      if (indexedByLanceDb) {
        lanceDb.db().ask("index", "column", index.get(0), "method", index.get(1));
      } else {
        Sql.execute(
            driver.connection(), "CREATE INDEX ON t USING %2$s (%1$s)".formatted(index.toArray()));
      }
    }
  }

  private void turn() throws Exception {
    Party party = parties().get(random.nextInt(History.LANES));
    Change change =
        switch (random.nextInt(12)) {
          case 0 -> history.trickle();
          // The others would move every row, and the SDK erases a vector index that covers none.
          case 1 -> party instanceof DriverParty ? history.backfill() : history.tag();
          // LanceDB refuses to clean up beside an old tag.
          case 2 ->
              party == lanceDb
                  ? history.cleanUpWithoutTags()
                  : new Change("clean up", Party::cleanUp);
          case 3 -> history.tag();
          case 4 -> isSpared(party) ? history.tag() : history.restore();
          default -> rowChange(party, random.nextInt(History.LANES));
        };
    boolean keepsIds = stableRowIds && party != sdk && !change.name().equals("restore");
    Map<String, String> before = keepsIds ? rowIds() : Map.of();
    apply(party, change);
    if (keepsIds) {
      assertThat(Maps.difference(before, rowIds()).entriesDiffering()).as("row ids").isEmpty();
    }
  }

  private void race() throws Exception {
    List<Party> parties = new ArrayList<>(parties());
    Collections.shuffle(parties, random);
    boolean backfill = random.nextInt(4) == 0;
    List<Change> changes = new ArrayList<>();
    for (int lane = 0; lane < parties.size(); lane++) {
      Party party = parties.get(lane);
      if (!backfill) {
        boolean folds = party instanceof DriverParty && random.nextInt(3) == 0;
        changes.add(folds ? history.trickle() : rowChange(party, lane));
      } else if (party == driver) {
        changes.add(history.backfill());
      } else if (random.nextInt(3) == 0 && !isSpared(party)) {
        changes.add(new Change("optimize", Party::optimize));
      } else {
        // The SDK updates by writing whole rows, and would so undo the backfill.
        changes.add(party == sdk ? history.delete(lane) : history.update(lane));
      }
    }
    compete(parties, changes);
  }

  private Change rowChange(Party party, int lane) {
    return switch (random.nextInt(isSpared(party) ? 4 : 5)) {
      case 0 -> history.insert(1 + random.nextInt(12));
      case 1 -> history.upsert(lane);
      case 2 -> history.update(lane);
      case 3 -> history.delete(lane);
      default -> new Change("optimize", Party::optimize);
    };
  }

  /**
   * With stable row ids, Lance 7 uses ids again after a restore, spoils an index that it merges,
   * and finds a row by the words that it had before an update.
   */
  private boolean isSpared(Party party) {
    return stableRowIds && party == sdk;
  }

  /** Runs changes at the same time, or one by one but each from the version before them all. */
  private void compete(List<Party> parties, List<Change> changes) throws Exception {
    boolean stale = random.nextBoolean();
    List<Callable<Boolean>> attempts = new ArrayList<>();
    for (int i = 0; i < parties.size(); i++) {
      Party party = parties.get(i);
      Change change = changes.get(i);
      if (stale && !change.name().equals("trickle")) {
        party.pin();
      }
      attempts.add(() -> attempt(party, change));
    }
    ExecutorService threads = Executors.newFixedThreadPool(stale ? 1 : attempts.size());
    List<Future<Boolean>> outcomes = threads.invokeAll(attempts);
    threads.shutdown();
    for (int i = 0; i < parties.size(); i++) {
      log.add((stale ? "  stale, " : "  racing, ") + parties.get(i) + ": " + changes.get(i).name());
      if (outcomes.get(i).get()) {
        changes.get(i).effect().run();
      } else {
        log.add("    lost");
      }
    }
  }

  private static boolean attempt(Party party, Change change) throws Exception {
    try {
      change.action().run(party);
      return true;
    } catch (Exception e) {
      if (party.isConflict(e)) {
        return false;
      }
      throw e;
    }
  }

  private void apply(Party party, Change change) throws Exception {
    log.add(party + ": " + change.name());
    change.action().run(party);
    change.effect().run();
  }

  private void check() throws Exception {
    for (Party party : parties()) {
      log.add(party + " reads");
      history.checkRows(party);
      if (!isSpared(party)) {
        history.checkSearches(party);
      }
      log.remove(log.size() - 1);
    }
    Map<String, String> ids = rowIds();
    assertThat(ids.values()).doesNotHaveDuplicates();
    Map<String, String> theirs = new HashMap<>();
    lanceDb.db().ask("rowIds").forEach(row -> theirs.put(row.get(0).asText(), row.get(1).asText()));
    assertThat(Maps.difference(theirs, ids).areEqual()).as("LanceDB has our row ids").isTrue();
  }

  private Map<String, String> rowIds() throws SQLException {
    Map<String, String> ids = new HashMap<>();
    Sql.rows(driver.connection(), "SELECT id, _rowid FROM t")
        .forEach(row -> ids.put(row.get(0), row.get(1)));
    return ids;
  }

  private List<Party> parties() {
    return List.of(pureJava, driver, lanceDb, sdk);
  }
}
