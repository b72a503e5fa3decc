package io.lancejdbc.engine.join;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.parallel.Once;
import org.jspecify.annotations.Nullable;

/** What one execution of a join tells the {@link KeyFilterNode}s of one of its keys. */
final class BuildKeys {
  private final boolean nullsEqual;
  private final Once<KeySet> set = new Once<>();
  private volatile @Nullable HeapColumn values;

  BuildKeys(boolean nullsEqual) {
    this.nullsEqual = nullsEqual;
  }

  void publish(HeapColumn all) {
    values = all;
  }

  /** Returns null before the build side has been read, or if that did not fit in memory. */
  @Nullable KeySet set() {
    HeapColumn all = values;
    return all == null ? null : set.get(() -> new KeySet(all, nullsEqual));
  }
}
