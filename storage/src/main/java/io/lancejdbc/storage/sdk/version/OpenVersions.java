package io.lancejdbc.storage.sdk.version;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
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

  public static boolean isOpen(long number, Instant committed) {
    return OPEN.contains(new Key(number, committed));
  }
}
