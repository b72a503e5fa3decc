package io.lancejdbc.engine.function.regex;

import com.google.re2j.Pattern;
import io.lancejdbc.engine.exec.Cancellation;

/** Text that throws when it is read after cancellation, which is the only way to stop a match. */
record WatchedText(String text, Cancellation cancellation) implements CharSequence {
  /** A match of fewer steps is over in some milliseconds, and faster on a plain string. */
  private static final long UNWATCHED_STEPS = 1_000_000;

  static CharSequence of(String text, Pattern pattern, Cancellation cancellation) {
    return (long) text.length() * pattern.programSize() < UNWATCHED_STEPS
        ? text
        : new WatchedText(text, cancellation);
  }

  @Override
  public char charAt(int index) {
    cancellation.check();
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
