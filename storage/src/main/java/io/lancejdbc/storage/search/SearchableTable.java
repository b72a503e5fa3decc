package io.lancejdbc.storage.search;

import io.lancejdbc.storage.TableSnapshot;

/** A table that can be searched. Without indexes, every search of it is exact. */
public interface SearchableTable extends TableSnapshot {
  default IndexAccess indexAccess() {
    return IndexAccess.NONE;
  }
}
