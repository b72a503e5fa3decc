package io.lancejdbc.storage.sdk.version;

import com.google.common.collect.Comparators;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.CommitStamps;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The one moment at which a statement or a transaction sees all tables: that at which it opens its
 * first. Commit times choose the version of each further table. Whether a commit of several tables
 * is seen does not rest on clocks, but on the {@link CommitStamps} of the tables opened so far.
 */
public final class Moment {
  /** Clocks differ by less, or an object store would refuse their requests. */
  private static final Duration MAX_SKEW = Duration.ofMinutes(15);

  private final AtomicReference<State> state = new AtomicReference<>(new State(null, Map.of()));

  private record Pin(TableLocation table, TableManifest version, long stamp) {}

  /** The instant, and the opened tables by their URIs. */
  private record State(@Nullable Instant instant, Map<String, Pin> pins) {}

  /** Returns a reference to a table's version at this moment. Any thread may call. */
  public RefCounted<TableVersion> open(TableLocation table) throws IOException {
    while (true) {
      State before = Objects.requireNonNull(state.get());
      Instant started = Instant.now();
      RefCounted<TableVersion> latest = VersionCache.INSTANCE.latest(table);
      try {
        TableManifest head = latest.get().manifest();
        ClockSkew.note(head);
        Instant instant = before.instant();
        TableManifest chosen = instant == null ? null : choose(table, head, instant, before.pins());
        if (chosen == null) {
          chosen = head;
          instant = Comparators.max(started, Comparators.min(head.committed(), Instant.now()));
        }
        Map<String, Pin> pins = new HashMap<>(before.pins());
        pins.put(table.uri(), new Pin(table, chosen, CommitStamps.of(chosen)));
        if (state.compareAndSet(before, new State(instant, pins))) {
          return chosen.version() == head.version()
              ? latest.retain()
              : latest.get().earlier(chosen);
        }
      } finally {
        latest.release();
      }
    }
  }

  /** Returns null if the version is gone, but the moment can move on since nothing read is old. */
  private static @Nullable TableManifest choose(
      TableLocation table, TableManifest head, Instant instant, Map<String, Pin> pins)
      throws IOException {
    try {
      return versionAt(new EarlierVersions(table, head), instant, pins.values());
    } catch (NoSuchFileException e) {
      for (Pin pin : pins.values()) {
        TableManifest latest = latest(pin);
        if (latest == null || !latest.isSameCommit(pin.version())) {
          throw tooOld(table);
        }
      }
      return null;
    }
  }

  private static TableManifest versionAt(
      EarlierVersions versions, Instant instant, Collection<Pin> pins) throws IOException {
    Instant bound = ClockSkew.bound(versions.latest(), instant);
    TableManifest chosen = versions.last(version -> !version.committed().isAfter(bound));
    long seen = pins.stream().mapToLong(Pin::stamp).max().orElse(0);
    if (CommitStamps.of(chosen) < Math.min(seen, CommitStamps.of(versions.latest()))) {
      long needed = CommitStamps.of(versions.last(version -> CommitStamps.of(version) <= seen));
      if (needed > CommitStamps.of(chosen)) {
        chosen = versions.firstAfter(version -> CommitStamps.of(version) < needed);
      }
    }
    long stamp = CommitStamps.of(chosen);
    long missed =
        stamp < CommitStamps.at(instant.minus(MAX_SKEW))
            ? Long.MAX_VALUE
            : firstMissed(pins, stamp);
    if (missed > stamp) {
      return chosen;
    }
    if (missed <= seen) {
      throw tooOld(versions.table());
    }
    return versions.last(version -> CommitStamps.of(version) < missed);
  }

  /** Returns the first commit of several tables that came to a table after it was opened. */
  private static long firstMissed(Collection<Pin> pins, long upTo) throws IOException {
    long first = Long.MAX_VALUE;
    for (Pin pin : pins) {
      TableManifest latest = pin.stamp() < upTo ? latest(pin) : null;
      if (latest != null && CommitStamps.of(latest) > pin.stamp()) {
        TableManifest next =
            new EarlierVersions(pin.table(), latest)
                .firstAfter(version -> CommitStamps.of(version) <= pin.stamp());
        first = Math.min(first, CommitStamps.of(next));
      }
    }
    return first;
  }

  private static @Nullable TableManifest latest(Pin pin) throws IOException {
    try {
      return TableManifests.visible(pin.table(), pin.version()).manifest();
    } catch (QueryException e) {
      if (e.state() == SqlState.NO_SUCH_TABLE) {
        return null;
      }
      throw e;
    }
  }

  private static QueryException tooOld(TableLocation table) {
    return SqlState.CONFLICT
        .error("Table " + table + " can no longer be read as it was when the transaction began")
        .about(table.toString())
        .withRemedy("try again, in a new transaction");
  }
}
