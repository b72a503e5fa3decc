package io.lancejdbc.format.codec;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import java.io.IOException;

/** An LZ4 block after its expanded size. */
public final class Lz4 implements Expander {
  private static final int MAX_GROWTH = 255;

  private final Lz4Decompressor decompressor = new Lz4Decompressor();

  @Override
  public long maxSize(byte[] data, int start, int length) throws IOException {
    Expect.that(length >= Integer.BYTES, "an LZ4 block has no size");
    return Expect.atMost(
        Bytes.getInt(data, start), (long) length * MAX_GROWTH, "an LZ4 block has a wrong size");
  }

  @Override
  public int expand(byte[] data, int start, int length, byte[] out, int at) throws IOException {
    int size = (int) maxSize(data, start, length);
    try {
      int block = start + Integer.BYTES;
      Expect.that(
          size == 0
              || decompressor.decompress(data, block, length - Integer.BYTES, out, at, size)
                  == size,
          "an LZ4 block has a wrong size");
      return size;
    } catch (MalformedInputException e) {
      throw new MalformedFileException("an LZ4 block is malformed", e);
    }
  }
}
