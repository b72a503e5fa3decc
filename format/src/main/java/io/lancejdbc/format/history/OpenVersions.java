package io.lancejdbc.format.history;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.format.table.TableManifest;
import java.time.Instant;

/** The versions that this process is reading, by whatever path it reached their tables. */
public final class OpenVersions {
  private static final Multiset<Key> OPEN = ConcurrentHashMultiset.create();

  private record Key(long number, Instant committed) {}

  private OpenVersions() {}

  /** Notes a reader, and returns the action that it must run once when it is done. */
  public static Runnable add(long number, Instant committed) {
    Key key = new Key(number, committed);
    OPEN.add(key);
    return () -> OPEN.remove(key);
  }

  static boolean isOpen(TableManifest version) {
    return OPEN.contains(new Key(version.version(), version.committed()));
  }

  /** Returns the numbers that are open in any table, in ascending order. */
  static long[] numbers() {
    return OPEN.elementSet().stream().mapToLong(Key::number).distinct().sorted().toArray();
  }
}
