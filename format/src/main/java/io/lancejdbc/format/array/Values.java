package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one page, or a part of them such as its codes, for one thread. */
interface Values {
  /** Returns about how much heap a decoded value takes. */
  long valueBytes();

  boolean mayHaveNulls();

  /** Asks for the bytes of some values, as far as the bytes at hand tell which those are. */
  void plan(Runs values) throws IOException;

  /**
   * Decodes some values, which are known to be few enough for arrays.
   *
   * @param nulls flags those that an outer encoding makes NULL; it is taken over
   */
  Column read(Runs values, boolean @Nullable [] nulls) throws IOException;
}
