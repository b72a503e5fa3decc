package io.lancejdbc.catalog.page;

/** Where some encoded values lie, with room to unpack them. A reader points it at one chunk. */
final class Block {
  byte[] data = new byte[0];
  int count;
  int start;
  int length;

  /** A second buffer, which only runs have. */
  int secondStart;

  int secondLength;
  private long[] words = new long[0];

  static Block of(byte[] data, int count) {
    Block block = new Block();
    block.data = data;
    block.count = count;
    block.length = data.length;
    return block;
  }

  /** Returns room for at least so many words. */
  long[] words(int needed) {
    if (words.length < needed) {
      words = new long[Math.max(needed, 2 * words.length)];
    }
    return words;
  }
}
