package io.lancejdbc.format.file;

import io.lancejdbc.format.MalformedFileException;

/** Consecutive bytes of a file. */
public record ByteRange(long position, long size) {
  public long end() {
    return position + size;
  }

  /** Returns a part, which must lie within this range. */
  public ByteRange part(long offset, long length) throws MalformedFileException {
    Expect.that(
        offset >= 0 && length >= 0 && length <= size - offset,
        "a position lies outside its buffer or file");
    return new ByteRange(position + offset, length);
  }
}
