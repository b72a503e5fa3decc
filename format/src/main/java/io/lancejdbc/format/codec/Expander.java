package io.lancejdbc.format.codec;

import io.lancejdbc.format.file.ReadContext;
import java.io.IOException;
import java.util.Arrays;

/** Undoes a compression of bytes, for one thread. */
public interface Expander {
  /** Returns at least the size of the expanded bytes, after a check that it can be true. */
  long maxSize(byte[] data, int start, int length) throws IOException;

  /** Expands into an array with room for {@link #maxSize}, and returns the size. */
  int expand(byte[] data, int start, int length, byte[] out, int at) throws IOException;

  /** Returns the expanded bytes. */
  default byte[] expand(byte[] data, ReadContext context) throws IOException {
    byte[] out = new byte[context.allow(maxSize(data, 0, data.length), 1)];
    int size = expand(data, 0, data.length, out, 0);
    return size == out.length ? out : Arrays.copyOf(out, size);
  }
}
