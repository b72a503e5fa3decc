package io.lancejdbc.format.commit;

import com.google.common.primitives.Longs;
import io.lancejdbc.format.table.TableManifest;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Orders the commits that span tables. Each gives all its tables one number, the microsecond of its
 * decision, and later versions inherit that.
 */
public final class CommitStamps {
  static final String KEY = "lance-jdbc:commit";

  private CommitStamps() {}

  /** Returns the stamp of the last such commit that a version includes, or 0. */
  public static long of(TableManifest version) {
    return Objects.requireNonNullElse(
        Longs.tryParse(version.tableMetadata().getOrDefault(KEY, "")), 0L);
  }

  public static long at(Instant time) {
    return TimeUnit.SECONDS.toMicros(time.getEpochSecond())
        + TimeUnit.NANOSECONDS.toMicros(time.getNano());
  }

  /** Returns the stamp for a commit on top of some versions. */
  public static long after(List<TableManifest> versions) {
    long last = versions.stream().mapToLong(CommitStamps::of).max().orElse(0);
    return Math.max(last + 1, at(Instant.now()));
  }

  /** Makes a draft the version for which its table is reserved. */
  public static void set(ManifestDraft draft, long stamp) {
    draft.metadata().setTableMetadata(KEY, Long.toString(stamp));
    draft.metadata().setTableMetadata(Reservation.KEY, null);
  }

  static boolean isStamped(NextVersion next) {
    return next.previous != null && of(next.manifest()) > of(next.previous);
  }
}
