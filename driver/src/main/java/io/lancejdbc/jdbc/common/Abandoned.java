package io.lancejdbc.jdbc.common;

import java.lang.ref.Cleaner;

/** Releases what an application dropped without closing it. */
public final class Abandoned {
  private static final Cleaner CLEANER = Cleaner.create();

  private Abandoned() {}

  /** Runs the release once: when asked to, or when the owner is unreachable. */
  public static Cleaner.Cleanable releaseWith(Object owner, Runnable release) {
    return CLEANER.register(owner, release);
  }
}
