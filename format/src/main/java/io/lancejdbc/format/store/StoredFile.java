package io.lancejdbc.format.store;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;

/** An open file, whose ranges any thread may read. */
public interface StoredFile extends Closeable {
  long size() throws IOException;

  /**
   * Fills part of an array from a position.
   *
   * @throws EOFException if the file ends before that range does
   */
  void read(long position, byte[] target, int offset, int length) throws IOException;
}
