package io.lancejdbc.format.commit;

import java.nio.ByteBuffer;

/** SipHash-1-3 with a key of zeros, by which Lance hashes keys. Guava has only SipHash-2-4. */
final class SipHash {
  private static final int FINAL_ROUNDS = 3;

  private long v0 = 0x736f6d6570736575L;
  private long v1 = 0x646f72616e646f6dL;
  private long v2 = 0x6c7967656e657261L;
  private long v3 = 0x7465646279746573L;

  private SipHash() {}

  /** Consumes a little-endian buffer. */
  static long of(ByteBuffer bytes) {
    SipHash state = new SipHash();
    long last = (long) bytes.remaining() << (Long.SIZE - Byte.SIZE);
    while (bytes.remaining() >= Long.BYTES) {
      state.absorb(bytes.getLong());
    }
    for (int shift = 0; bytes.hasRemaining(); shift += Byte.SIZE) {
      last |= Byte.toUnsignedLong(bytes.get()) << shift;
    }
    state.absorb(last);
    state.v2 ^= 0xff;
    for (int i = 0; i < FINAL_ROUNDS; i++) {
      state.round();
    }
    return state.v0 ^ state.v1 ^ state.v2 ^ state.v3;
  }

  private void absorb(long word) {
    v3 ^= word;
    round();
    v0 ^= word;
  }

  private void round() {
    v0 += v1;
    v1 = Long.rotateLeft(v1, 13) ^ v0;
    v0 = Long.rotateLeft(v0, 32);
    v2 += v3;
    v3 = Long.rotateLeft(v3, 16) ^ v2;
    v0 += v3;
    v3 = Long.rotateLeft(v3, 21) ^ v0;
    v2 += v1;
    v1 = Long.rotateLeft(v1, 17) ^ v2;
    v2 = Long.rotateLeft(v2, 32);
  }
}
