package io.lancejdbc.engine.function.string;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Measures how alike two texts are. */
public final class Spelling {
  private static final String SOUNDEX_CODES = "01230120022455012623010202";
  private static final int SOUNDEX_LENGTH = 4;

  private Spelling() {}

  /** Returns the fewest insertions, deletions and substitutions between two texts. */
  public static long levenshtein(String left, String right, Cancellation cancellation) {
    int[] target = right.codePoints().toArray();
    int[] distances = new int[target.length + 1];
    Arrays.setAll(distances, i -> i);
    for (int codePoint : left.codePoints().toArray()) {
      cancellation.check();
      int diagonal = distances[0]++;
      for (int i = 1; i <= target.length; i++) {
        int substitution = diagonal + (codePoint == target[i - 1] ? 0 : 1);
        diagonal = distances[i];
        distances[i] = Math.min(substitution, Math.min(diagonal, distances[i - 1]) + 1);
      }
    }
    return distances[target.length];
  }

  /** Returns the American Soundex code, or nothing for a text without the letters A to Z. */
  static String soundex(String text) {
    StringBuilder code = new StringBuilder();
    char previous = '0';
    for (int i = 0; i < text.length() && code.length() < SOUNDEX_LENGTH; i++) {
      char letter = Character.toUpperCase(text.charAt(i));
      if (letter < 'A' || letter > 'Z' || (!code.isEmpty() && (letter == 'H' || letter == 'W'))) {
        continue;
      }
      char digit = SOUNDEX_CODES.charAt(letter - 'A');
      if (code.isEmpty()) {
        code.append(letter);
      } else if (digit != '0' && digit != previous) {
        code.append(digit);
      }
      previous = digit;
    }
    return code.isEmpty() ? "" : code + "0".repeat(SOUNDEX_LENGTH - code.length());
  }

  /** Returns in how many of their four places two Soundex codes agree. */
  static long difference(String left, String right) {
    String a = soundex(left);
    String b = soundex(right);
    return IntStream.range(0, Math.min(a.length(), b.length()))
        .filter(i -> a.charAt(i) == b.charAt(i))
        .count();
  }
}
