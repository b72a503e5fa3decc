package io.lancejdbc.engine.type;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one rule by which a written name finds a schema, table, column or field. */
public final class Names {
  private static final int MAX_COMPARED_LENGTH = 128;

  private Names() {}

  /**
   * Returns the candidates of exactly this name or, if there are none, those that match when case
   * is ignored. More than one result means that the name is ambiguous.
   */
  public static <T> List<T> matching(
      String name, Collection<T> candidates, Function<? super T, String> nameOf) {
    List<T> exact = new ArrayList<>(1);
    List<T> folded = new ArrayList<>(1);
    for (T candidate :
        candidates instanceof NameIndex<T> index ? index.near(name, nameOf) : candidates) {
      String candidateName = nameOf.apply(candidate);
      if (candidateName.equals(name)) {
        exact.add(candidate);
      } else if (candidateName.equalsIgnoreCase(name)) {
        folded.add(candidate);
      }
    }
    return exact.isEmpty() ? folded : exact;
  }

  /** Returns a copy in which many lookups, all with one {@code nameOf}, take little time each. */
  public static <T> List<T> indexed(List<T> candidates) {
    return candidates instanceof NameIndex ? candidates : new NameIndex<>(candidates);
  }

  /**
   * Returns the one candidate that a name finds; null if there is none. An ambiguous name fails.
   *
   * @param kind what the candidates are, for the message
   */
  public static <T> @Nullable T only(
      String kind, String name, Collection<T> candidates, Function<? super T, String> nameOf) {
    List<T> matches = matching(name, candidates, nameOf);
    if (matches.size() > 1) {
      throw SqlState.AMBIGUOUS_NAME.error(
          "The "
              + kind
              + " name "
              + SqlText.name(name)
              + " is ambiguous; write "
              + matches.stream()
                  .map(nameOf)
                  .map(SqlText::quotedName)
                  .collect(Collectors.joining(" or ")));
    }
    return matches.isEmpty() ? null : matches.get(0);
  }

  /** Returns the candidate that the fewest edits separate from a name; null if there is none. */
  public static @Nullable String nearest(String name, Collection<String> candidates) {
    String nearest = null;
    int minEdits = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      int edits = edits(name, candidate);
      if (edits < minEdits) {
        nearest = candidate;
        minEdits = edits;
      }
    }
    return nearest;
  }

  /** Returns the error for a missing name, with that name and the nearest candidate as a remedy. */
  public static QueryException suggest(
      QueryException missing, String name, Collection<String> candidates) {
    String question = didYouMean(name, candidates);
    return question == null ? missing.about(name) : missing.about(name).withRemedy(question);
  }

  private static @Nullable String didYouMean(String name, Collection<String> candidates) {
    String nearest = nearest(name, candidates);
    return nearest == null || edits(name, nearest) > Math.max(name.length(), nearest.length()) / 2
        ? null
        : "did you mean " + SqlText.name(nearest) + "?";
  }

  /** Counts insertions, removals, replacements and swaps of neighbours, ignoring case. */
  private static int edits(String from, String to) {
    char[] a = comparable(from);
    char[] b = comparable(to);
    int[][] edits = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length][b.length];
  }

  private static char[] comparable(String name) {
    String start = name.substring(0, Math.min(name.length(), MAX_COMPARED_LENGTH));
    return start.toLowerCase(Locale.ROOT).toCharArray();
  }
}
