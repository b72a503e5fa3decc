package io.lancejdbc.file;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Whether the numbers and dates in a row name columns, as they do above a pivot table. */
enum TypedHeader {
  NO,
  PERHAPS,
  YES;

  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])[0-9]{2}");
  private static final Pattern DIGITS = Pattern.compile("-?[0-9]+");

  static TypedHeader of(CsvSample.Row row, List<CsvSample.Row> below) {
    int[] typed =
        IntStream.range(0, row.cells().size())
            .filter(cell -> ColumnProfile.isTyped(row.cell(cell)))
            .toArray();
    List<String> labels = IntStream.of(typed).mapToObj(row::cell).toList();
    List<String> values =
        below.stream()
            .flatMap(other -> IntStream.of(typed).mapToObj(other::cell))
            .filter(ColumnProfile::isTyped)
            .toList();
    if (labels.isEmpty()) {
      return NO;
    }
    if (labels.stream().allMatch(TypedHeader::isDate)) {
      return !values.isEmpty() && values.stream().noneMatch(TypedHeader::isDate) ? YES : NO;
    }
    boolean fractions = !values.isEmpty() && values.stream().noneMatch(DIGITS.asMatchPredicate());
    if (labels.stream().allMatch(TypedHeader::isYear)) {
      List<Integer> years = labels.stream().map(Integer::valueOf).toList();
      if (years.size() > 1 && steps(years).allMatch(step -> Math.abs(step) == 1)) {
        return YES;
      }
      boolean ordered =
          steps(years).allMatch(step -> step > 0) || steps(years).allMatch(step -> step < 0);
      long yearsBelow = values.stream().filter(TypedHeader::isYear).count();
      if (!ordered || typed[0] == 0 || 2 * yearsBelow >= values.size()) {
        return NO;
      }
      return years.size() > 1 && yearsBelow == 0 ? YES : PERHAPS;
    }
    // pandas numbers the columns that have no names, and leaves the index's name empty.
    if (!IntStream.range(0, typed.length).allMatch(i -> labels.get(i).equals(String.valueOf(i)))
        || row.filled() > typed.length
        || below.isEmpty()) {
      return NO;
    }
    if (typed[0] == 1 && !below.get(0).cell(0).isEmpty()) {
      return below.get(0).cell(0).equals("0") ? YES : PERHAPS;
    }
    return typed.length > 1 && fractions ? YES : typed.length > 2 ? PERHAPS : NO;
  }

  static boolean isYear(String cell) {
    return YEAR.matcher(cell).matches();
  }

  static boolean isDate(String cell) {
    return WrittenDate.parse(cell) != null;
  }

  private static IntStream steps(List<Integer> years) {
    return IntStream.range(1, years.size()).map(i -> years.get(i) - years.get(i - 1));
  }
}
