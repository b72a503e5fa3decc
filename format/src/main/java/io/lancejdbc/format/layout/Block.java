package io.lancejdbc.format.layout;

import io.lancejdbc.format.codec.Scratch;
import java.util.Arrays;

/** Where some encoded values lie. A reader points it at one chunk after another. */
final class Block {
  final Scratch scratch;
  final Slice[] buffers;
  int count;

  /** Part of an array. */
  static final class Slice {
    byte[] data = new byte[0];
    int start;
    int length;

    void point(byte[] array, int from, int size) {
      data = array;
      start = from;
      length = size;
    }
  }

  Block(int bufferCount, Scratch scratch) {
    this.scratch = scratch;
    buffers = new Slice[bufferCount];
    Arrays.setAll(buffers, i -> new Slice());
  }

  Slice first() {
    return buffers[0];
  }
}
