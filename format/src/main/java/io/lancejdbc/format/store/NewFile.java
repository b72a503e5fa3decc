package io.lancejdbc.format.store;

import java.io.Closeable;
import java.io.IOException;

/** A file that one thread is writing. Closing it before {@link #finish} discards it. */
public interface NewFile extends Closeable {
  /** Appends bytes. Nothing need be buffered, so write large pieces. */
  void write(byte[] bytes, int offset, int length) throws IOException;

  /** Completes the file, without syncing it: the commit that names it does that. */
  void finish() throws IOException;
}
