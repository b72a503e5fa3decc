package io.lancejdbc.format.layout;

import io.lancejdbc.format.codec.FsstTable;
import io.lancejdbc.format.proto.Layouts.Compression;

/** Guesses how much compressed strings grow, so that a batch of them stays small. */
final class Growth {
  private static final int GENERAL = 16;

  private Growth() {}

  static int of(Compression compression) {
    return compression.hasGeneral() ? GENERAL : compression.hasFsst() ? FsstTable.USUAL_GROWTH : 1;
  }
}
