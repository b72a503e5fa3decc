package io.lancejdbc.storage.sdk.scan;

import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Narrows down the rows that may pass a filter. One thread at a time asks it. */
interface RowFinder {
  /**
   * Returns the offsets in a fragment, or null if its rows must all be tested. The fragments are
   * asked for in stored order.
   */
  @Nullable RoaringBitmap in(int fragment);

  boolean mayBeIn(int fragment);
}
