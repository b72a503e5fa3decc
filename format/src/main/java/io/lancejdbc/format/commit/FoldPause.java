package io.lancejdbc.format.commit;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps commits from folding a table while long work, such as a compaction, relies on its
 * fragments. On an object store it holds for this process only.
 */
public final class FoldPause implements Closeable {
  private static final String PREFIX = ".busy-";
  private static final Multiset<String> PAUSED = ConcurrentHashMultiset.create();

  private final String uri;
  private final @Nullable Claim claim;

  private FoldPause(String uri, @Nullable Claim claim) {
    this.uri = uri;
    this.claim = claim;
  }

  /** Begins a pause, which must be closed once. */
  public static FoldPause of(Store table) throws IOException {
    Claim claim = table instanceof LocalStore ? Claim.make(table, PREFIX) : null;
    PAUSED.add(table.uri());
    return new FoldPause(table.uri(), claim);
  }

  public static boolean holds(Store table) throws IOException {
    return PAUSED.contains(table.uri())
        || (table instanceof LocalStore local && Claim.anyStands(local, PREFIX));
  }

  @Override
  public void close() {
    PAUSED.remove(uri);
    if (claim != null) {
      claim.close();
    }
  }
}
