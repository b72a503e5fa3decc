package io.lancejdbc.lakehouse;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/**
 * One page of a listing.
 *
 * @param nextToken null or empty on the last page
 */
public record Page<T>(Collection<T> entries, @Nullable String nextToken) {
  private static final int MAX_PAGES_WITHOUT_NEW_ENTRIES = 1_000;
  private static final long MAX_CHARACTERS = 16 << 20;

  /** An entry on the heap takes several words besides its characters. */
  private static final int ENTRY_OVERHEAD = 16;

  /**
   * Returns the distinct entries of all pages, and fails on a listing that has no end.
   *
   * @param request takes a page's token, or null for the first page
   */
  public static <T> Set<T> readAll(Function<@Nullable String, Page<T>> request) {
    Set<T> entries = new LinkedHashSet<>();
    Set<String> tokens = new HashSet<>();
    int pagesWithoutNewEntries = 0;
    long characters = 0;
    for (Page<T> page = request.apply(null); ; page = request.apply(page.nextToken)) {
      pagesWithoutNewEntries = entries.addAll(page.entries) ? 0 : pagesWithoutNewEntries + 1;
      String token = page.nextToken;
      if (token == null || token.isEmpty()) {
        return entries;
      }
      characters += token.length();
      for (T entry : page.entries) {
        characters += ENTRY_OVERHEAD + entry.toString().length();
      }
      if (characters > MAX_CHARACTERS) {
        throw new AnswerTooLongException(ErrorCode.INTERNAL, "");
      }
      if (!tokens.add(token) || pagesWithoutNewEntries > MAX_PAGES_WITHOUT_NEW_ENTRIES) {
        throw Failures.of(
            ErrorCode.INTERNAL, "the catalog repeats its page tokens or its pages without end");
      }
    }
  }
}
