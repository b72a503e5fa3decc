package io.lancejdbc.format.page;

/** Where some encoded values lie, and room to unpack them. A reader points it at one chunk. */
final class Block {
  final Scratch scratch;
  byte[] data = new byte[0];
  int count;
  int start;
  int length;

  /** A second buffer, which only runs have. */
  int secondStart;

  int secondLength;

  Block(Scratch scratch) {
    this.scratch = scratch;
  }

  static Block of(byte[] data, int count, Scratch scratch) {
    Block block = new Block(scratch);
    block.data = data;
    block.count = count;
    block.length = data.length;
    return block;
  }
}
