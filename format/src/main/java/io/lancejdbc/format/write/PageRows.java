package io.lancejdbc.format.write;

import io.lancejdbc.format.proto.Layouts.Layer;
import java.util.Collections;
import java.util.List;

/**
 * The whole rows that make one page, as a range of a column's waiting levels and values.
 *
 * @param hasDefinition whether the page stores definition levels
 */
record PageRows(
    Nesting nesting,
    Levels levels,
    Values values,
    boolean hasDefinition,
    int rows,
    int firstLevel,
    int endLevel,
    int firstValue,
    int endValue) {

  /** Takes all that waits. */
  static PageRows of(Nesting nesting, Levels levels, Values values, boolean hasDefinition) {
    int count = levels.count();
    return new PageRows(nesting, levels, values, hasDefinition, 0, 0, 0, 0, 0).range(0, count, 0);
  }

  int valueCount() {
    return endValue - firstValue;
  }

  List<Layer> layers() {
    return hasDefinition ? nesting.layers() : Collections.nCopies(nesting.depth(), Layer.ITEM);
  }

  /** Cuts two or more rows in two. */
  List<PageRows> halves() {
    int middle = firstLevel;
    for (int started = 0; started < rows / 2; ) {
      started += levels.startsRow(++middle) ? 1 : 0;
    }
    PageRows first = range(firstLevel, middle, firstValue);
    return List.of(first, range(middle, endLevel, first.endValue));
  }

  private PageRows range(int from, int to, int value) {
    int starts = to - from;
    int slots = to - from;
    for (int i = from; levels.hasRepetition() && i < to; i++) {
      starts -= levels.startsRow(i) ? 0 : 1;
      slots -= levels.hasSlot(i) ? 0 : 1;
    }
    return new PageRows(
        nesting, levels, values, hasDefinition, starts, from, to, value, value + slots);
  }
}
