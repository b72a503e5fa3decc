package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.zaxxer.hikari.HikariDataSource;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Pooled connections work while other threads disturb them. docs/crashes.md has the method. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "uses /proc")
class PoolStressTest {
  private static final long SEED = Long.getLong("stress.seed", 1);
  private static final int SECONDS = Integer.getInteger("stress.seconds", 3);
  private static final int THINK_MILLIS = Integer.getInteger("stress.think", 20);
  private static final int CONNECTIONS = 16;
  private static final int SAMPLE_SECONDS = 20;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Cancelled, a closed connection, another closed object, and a conflict. */
  private static final Set<String> EXPECTED = Set.of("57014", "08003", "55000", "40001");

  @TempDir Path catalog;
  private final Workload workload = new Workload();
  private final Multiset<String> counts = ConcurrentHashMultiset.create();
  private final Map<String, Throwable> faults = new ConcurrentHashMap<>();
  private final Map<Thread, Victim> working = new ConcurrentHashMap<>();
  private volatile boolean running = true;

  /** The driver's own objects, since a pool's proxies are for one thread. */
  private record Victim(Connection connection, Statement statement, ResultSet result) {}

  private interface Action {
    void run(Random random) throws SQLException;
  }

  @Test
  void disturbedConnectionsLoseAndLeakNothing() throws Exception {
    List<Usage> samples = new ArrayList<>();
    try (Connection own = Sql.connect(catalog);
        HikariDataSource pool = new HikariDataSource()) {
      Workload.create(own);
      pool.setJdbcUrl("jdbc:lance:" + catalog);
      pool.setMaximumPoolSize(CONNECTIONS);
      pool.getConnection().close();
      List<Thread> threads =
          IntStream.range(0, CONNECTIONS + 2)
              .mapToObj(
                  i -> start(i, i < CONNECTIONS ? random -> work(pool, random) : this::disturb))
              .toList();
      try {
        for (int second = 1; second <= SECONDS; second++) {
          Thread.sleep(1_000);
          if (second % SAMPLE_SECONDS == 0) {
            samples.add(Usage.now());
            System.out.println(second + " s: " + samples.get(samples.size() - 1));
          }
        }
      } finally {
        running = false;
      }
      for (Thread thread : threads) {
        thread.join(PATIENCE.toMillis());
        assertThat(thread.getStackTrace()).as("a thread that hangs").isEmpty();
      }
      System.out.println(TreeMultiset.create(counts));
      assertThat(faults.values().stream().map(Throwables::getStackTraceAsString)).isEmpty();
      workload.checkEnd(own.createStatement());
    }
    assertThat(counts).contains("done");
    awaitNoOpenFile();
    if (samples.size() >= 9) {
      assertFlat(samples, Usage::heapMb, 16);
      assertFlat(samples, Usage::otherMb, 10);
      assertFlat(samples, Usage::threads, 16);
      assertFlat(samples, Usage::files, 16);
    }
  }

  private Thread start(int number, Action action) {
    Random random = new Random(SEED * 100 + number);
    Runnable loop =
        () -> {
          while (running) {
            try {
              action.run(random);
            } catch (SQLException e) {
              record(e);
            } catch (RuntimeException | Error e) {
              fault(e);
            }
            Thread.interrupted();
            LockSupport.parkNanos(random.nextLong(2_000_000L * THINK_MILLIS + 1));
          }
        };
    Thread thread = new Thread(loop, "stress-" + number);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private void work(HikariDataSource pool, Random random) throws SQLException {
    if (random.nextInt(50) == 0) {
      Sql.connect(catalog).createStatement().executeQuery("SELECT * FROM numbers").next();
      counts.add("abandoned");
      return;
    }
    Thread self = Thread.currentThread();
    try (Connection pooled = pool.getConnection();
        Statement statement = pooled.createStatement()) {
      Connection connection = pooled.unwrap(Connection.class);
      Statement inner = statement.unwrap(Statement.class);
      working.put(self, new Victim(connection, inner, null));
      try {
        workload.act(
            statement, random, rows -> working.put(self, new Victim(connection, inner, rows)));
        counts.add("done");
      } finally {
        working.remove(self);
      }
    }
  }

  private void disturb(Random random) throws SQLException {
    List<Map.Entry<Thread, Victim>> victims = new ArrayList<>(working.entrySet());
    if (victims.isEmpty()) {
      return;
    }
    Map.Entry<Thread, Victim> chosen = victims.get(random.nextInt(victims.size()));
    Victim victim = chosen.getValue();
    counts.add("disturbances");
    switch (random.nextInt(8)) {
      case 0, 1 -> victim.statement().cancel();
      case 2, 3 -> chosen.getKey().interrupt();
      case 4 -> victim.connection().close();
      case 5 -> victim.connection().abort(Runnable::run);
      default -> {
        if (victim.result() != null) {
          victim.result().close();
        } else {
          victim.statement().close();
        }
      }
    }
  }

  private void record(SQLException failure) {
    boolean ofThePool = failure.getCause() instanceof InterruptedException;
    String state = failure.getSQLState() == null && ofThePool ? "57014" : failure.getSQLState();
    counts.add(String.valueOf(state));
    if (state == null || !EXPECTED.contains(state)) {
      fault(failure);
    }
  }

  /** Keeps one fault of each kind. */
  private void fault(Throwable failure) {
    faults.putIfAbsent(failure.toString().replaceAll("\\S*\\d\\S*", ""), failure);
  }

  /** What was abandoned goes with a garbage collection. */
  private void awaitNoOpenFile() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    do {
      System.gc();
      Thread.sleep(50);
    } while (!Usage.openFiles(catalog).isEmpty() && System.nanoTime() < deadline);
    assertThat(Usage.openFiles(catalog)).isEmpty();
  }

  /** The first third fills caches; the last must need no more than the second. */
  private static void assertFlat(List<Usage> samples, ToLongFunction<Usage> figure, long slack) {
    int third = samples.size() / 3;
    double middle =
        samples.stream().skip(third).limit(third).mapToLong(figure).average().orElseThrow();
    double last = samples.stream().skip(2L * third).mapToLong(figure).average().orElseThrow();
    assertThat(last).as(samples.toString()).isLessThanOrEqualTo(middle + slack);
  }
}
