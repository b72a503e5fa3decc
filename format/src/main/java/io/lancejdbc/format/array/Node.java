package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import java.io.IOException;

/**
 * Reads a field at any depth. Inside a list, its rows are the items of all lists in the file. The
 * methods are those of a {@link FieldReader}, but a read may span pages.
 */
interface Node {
  long readableEnd(long row);

  long rowBytes(long row) throws IOException;

  /** Returns about how much heap some decoded rows take, after a look at their lists' lengths. */
  double heapBytes(Runs rows) throws IOException;

  long storedBytes();

  boolean mayHaveNulls(long row) throws IOException;

  void plan(Runs rows) throws IOException;

  Column read(Runs rows) throws IOException;
}
