package io.lancejdbc.format.file;

/** Bytes of a file that are in memory. */
record FetchedRange(long position, byte[] bytes) {
  long end() {
    return position + bytes.length;
  }
}
