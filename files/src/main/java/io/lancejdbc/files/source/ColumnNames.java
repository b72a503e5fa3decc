package io.lancejdbc.files.source;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The names of a file's columns. */
public final class ColumnNames {
  private static final Pattern SPACING = Pattern.compile("[\\s\\h_.-]+");

  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_]+");

  private ColumnNames() {}

  public static String unnamed(int position) {
    return "column" + position;
  }

  /** Names the unnamed, and numbers a name that repeats in any case. */
  public static List<String> distinct(List<String> names) {
    Set<String> written = new HashSet<>();
    names.forEach(name -> written.add(name.toLowerCase(Locale.ROOT)));
    Set<String> taken = new HashSet<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String base = name.isEmpty() ? unnamed(distinct.size()) : name;
      String candidate = base;
      for (int number = 1;
          (!candidate.equals(name) && written.contains(candidate.toLowerCase(Locale.ROOT)))
              || !taken.add(candidate.toLowerCase(Locale.ROOT));
          number++) {
        candidate = base + "_" + number;
      }
      distinct.add(candidate);
    }
    return distinct;
  }

  /** Turns {@code Sepal.Length (cm)} into {@code sepal_length_cm}. */
  public static List<String> normalized(List<String> names) {
    return distinct(
        names.stream()
            .map(name -> PUNCTUATION.matcher(name).replaceAll(" ").strip().replace(' ', '_'))
            .map(name -> name.toLowerCase(Locale.ROOT))
            .toList());
  }

  /** Returns a form in which {@code Order Date} equals {@code order_date}. */
  public static String loose(String name) {
    return SPACING
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }
}
