package io.lancejdbc.format.commit;

import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The sole right to update a table's indexes in the background; on an object store, within this
 * process. This process's commits go on folding, but only the fragments after those being indexed.
 */
public final class UpkeepClaim implements Closeable {
  private static final String PREFIX = ".indexing-";

  /** By a table's URI, the id after that of the last fragment which is being indexed. */
  private static final Map<String, Long> FIRST_FOLDABLE = new ConcurrentHashMap<>();

  private final String uri;
  private @Nullable Claim claim;

  private UpkeepClaim(String uri) {
    this.uri = uri;
  }

  /** Claims the fragments of a version, or returns null if others are at work on the table. */
  public static @Nullable UpkeepClaim tryTake(TableManifest version) throws IOException {
    Store table = version.store();
    long next = version.fragments().stream().mapToLong(each -> each.id() + 1L).max().orElse(0);
    if (FoldPause.holds(table) || FIRST_FOLDABLE.putIfAbsent(table.uri(), next) != null) {
      return null;
    }
    UpkeepClaim taken = new UpkeepClaim(table.uri());
    boolean alone = false;
    try {
      taken.claim = table instanceof LocalStore ? Claim.make(table, PREFIX) : null;
      alone = taken.claim == null || taken.claim.isAlone();
      return alone ? taken : null;
    } finally {
      if (!alone) {
        taken.close();
      }
    }
  }

  static long firstFoldable(Store table) {
    return FIRST_FOLDABLE.getOrDefault(table.uri(), 0L);
  }

  @Override
  public void close() {
    if (claim != null) {
      claim.close();
    }
    FIRST_FOLDABLE.remove(uri);
  }
}
