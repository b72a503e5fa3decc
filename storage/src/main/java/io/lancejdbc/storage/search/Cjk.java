package io.lancejdbc.storage.search;

import java.text.Normalizer;
import java.util.function.ObjIntConsumer;

/** The characters of Chinese, Japanese and Korean, in whose runs no space marks where words end. */
final class Cjk {
  private static final int FIRST = 0x1100;

  private Cjk() {}

  static boolean is(int character) {
    if (character < FIRST) {
      return false;
    }
    if (isCommon(character) || isRadical(character)) {
      return true;
    }
    return Character.isAlphabetic(character)
        && switch (Character.UnicodeScript.of(character)) {
          case HAN, HIRAGANA, KATAKANA, HANGUL, BOPOMOFO -> true;
          // Unicode gives no script to the marks of length and voicing.
          default -> "ーｰﾞﾟ〆".indexOf(character) >= 0;
        };
  }

  static boolean occursIn(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= FIRST && is(text.codePointAt(at))) {
        return true;
      }
    }
    return false;
  }

  /** Tells cheaply whether some UTF-8 is worth decoding for {@link #occursIn}. */
  static boolean mayOccurIn(byte[] utf8, int start, int end) {
    for (int at = start; at < end; at++) {
      if ((utf8[at] & 0xFF) >= 0xE1) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether a word or term, of which {@link #split} has left one part, is a run. */
  static boolean isRun(String part) {
    return !part.isEmpty() && is(part.codePointAt(0));
  }

  /** Tells whether a code point is one character with that before it. */
  static boolean isMark(int character) {
    return (character >= 0x1160 && character <= 0x11FF)
        || character == 0x3099
        || character == 0x309A
        || character == 0xFF9E
        || character == 0xFF9F
        || (character >= 0xFE00 && character <= 0xFE0F)
        || (character >= 0xE0100 && character <= 0xE01EF);
  }

  /** Passes on the runs of a word and what lies between them, each with its offset. */
  static void split(String word, ObjIntConsumer<String> parts) {
    int start = 0;
    boolean inRun = isRun(word);
    for (int at = 0; at < word.length(); ) {
      int character = word.codePointAt(at);
      if (is(character) != inRun && !(inRun && isMark(character))) {
        parts.accept(word.substring(start, at), start);
        start = at;
        inRun = !inRun;
      }
      at += Character.charCount(character);
    }
    parts.accept(word.substring(start), start);
  }

  /** Returns where the character ends that starts at an offset of a run. */
  static int characterEnd(String run, int start) {
    int end = start;
    do {
      end += Character.charCount(run.codePointAt(end));
    } while (end < run.length() && isMark(run.codePointAt(end)));
    return end;
  }

  /** Returns one code point for all spellings of a character: half-width, decomposed or other. */
  static int normalize(String run, int start, int end) {
    int first = run.codePointAt(start);
    return end == start + 1 && isCommon(first)
        ? first
        : Normalizer.normalize(run.substring(start, end), Normalizer.Form.NFKC).codePointAt(0);
  }

  private static boolean isCommon(int character) {
    return (character >= '一' && character <= 0x9FFF)
        || (character >= '가' && character <= '힣')
        || (character >= 'ぁ' && character <= 'ゖ')
        || (character >= 'ァ' && character <= 'ヺ');
  }

  /** Text that is taken from PDF files often has these in place of the ideographs. */
  private static boolean isRadical(int character) {
    return character >= 0x2E80 && character <= 0x2FD5;
  }
}
