package io.lancejdbc.files.text;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of a text file, as cells. */
public interface Records extends Closeable {
  /** Returns the next row, which is valid until the next call, or null at the end. */
  @Nullable TextRow next() throws IOException;

  /** Returns the line on which the last row began. */
  long line();
}
