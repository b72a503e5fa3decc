package io.lancejdbc.storage.search;

import java.util.Arrays;

/** Where one term stands in one column: for each document its number, and then its positions. */
final class Postings {
  /** A document is stored as its complement, which tells it from a position. */
  private int[] entries = new int[2];

  private int size;
  private int documents;
  private int last = -1;

  /** Adds an occurrence, in the order of the text, and returns how many bytes that took. */
  long add(int document, int position) {
    int before = entries.length;
    if (size + 2 > before) {
      entries = Arrays.copyOf(entries, before + before / 2 + 2);
    }
    if (document != last) {
      entries[size++] = ~document;
      last = document;
      documents++;
    }
    entries[size++] = position;
    return (long) (entries.length - before) * Integer.BYTES;
  }

  int documents() {
    return documents;
  }

  long bytes() {
    return (long) entries.length * Integer.BYTES;
  }

  Cursor cursor() {
    return new Cursor();
  }

  /** Walks through the documents in ascending order. */
  final class Cursor {
    private int start = -1;
    private int end;

    boolean next() {
      if (end == size) {
        return false;
      }
      start = end++;
      while (end < size && entries[end] >= 0) {
        end++;
      }
      return true;
    }

    /** Moves on to a document, and tells whether it has the term. */
    boolean seek(int document) {
      while (start < 0 || document() < document) {
        if (!next()) {
          return false;
        }
      }
      return document() == document;
    }

    int document() {
      return ~entries[start];
    }

    int frequency() {
      return end - start - 1;
    }

    int[] positions() {
      return Arrays.copyOfRange(entries, start + 1, end);
    }
  }
}
