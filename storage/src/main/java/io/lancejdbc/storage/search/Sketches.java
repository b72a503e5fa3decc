package io.lancejdbc.storage.search;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sketches of one column of vectors, which are made once exact searches have paid for them. */
public interface Sketches {
  /** Returns one for each fragment by its id, or null while some are missing. */
  @Nullable Map<Integer, VectorSketch> all();

  /** Notes that a search had to compare so many rows. */
  void compared(long rows);
}
