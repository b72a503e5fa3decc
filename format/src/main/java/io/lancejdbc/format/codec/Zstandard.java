package io.lancejdbc.format.codec;

import com.google.common.io.ByteStreams;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** A Zstandard frame after its expanded size, which old writers left out. */
public final class Zstandard implements Expander {
  private static final int MAGIC = 0xFD2FB528;

  /** The densest block repeats a byte 128 K times, in 4 bytes. */
  private static final int MAX_GROWTH = 32 << 10;

  private static final String MALFORMED = "a Zstandard frame is malformed";

  private final ZstdDecompressor decompressor = new ZstdDecompressor();

  @Override
  public long maxSize(byte[] data, int start, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int prefix = prefixBytes(data, start, length);
    try {
      long framed = ZstdDecompressor.getDecompressedSize(data, start + prefix, length - prefix);
      long size = prefix == 0 ? framed : Bytes.getLong(data, start);
      if (prefix == 0 && framed < 0) {
        size =
            ByteStreams.exhaust(new ZstdInputStream(new ByteArrayInputStream(data, start, length)));
      }
      Expect.that(
          (framed < 0 || framed == size) && size >= 0 && size <= (long) length * MAX_GROWTH,
          MALFORMED);
      return size;
    } catch (IOException | RuntimeException e) {
      // The library reports damage with several kinds of exception.
      throw new MalformedFileException(MALFORMED, e);
    }
  }

  private static int prefixBytes(byte[] data, int start, int length) throws IOException {
    Expect.that(length >= Long.BYTES, MALFORMED);
    return Bytes.getInt(data, start) == MAGIC ? 0 : Long.BYTES;
  }

  @Override
  public int expand(byte[] data, int start, int length, byte[] out, int at) throws IOException {
    if (length == 0) {
      return 0;
    }
    int prefix = prefixBytes(data, start, length);
    try {
      int size =
          decompressor.decompress(data, start + prefix, length - prefix, out, at, out.length - at);
      Expect.that(prefix == 0 || size == Bytes.getLong(data, start), MALFORMED);
      return size;
    } catch (RuntimeException e) {
      throw new MalformedFileException(MALFORMED, e);
    }
  }
}
