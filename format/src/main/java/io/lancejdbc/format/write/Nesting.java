package io.lancejdbc.format.write;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Layouts.Layer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The way from a table's column to one of its leaves, with the levels that each step stands for.
 * They follow from the schema alone, and every list may be empty: lance-core 7 misreads nested
 * values when a column's pages differ in their layers, or when lists have no definition levels.
 */
final class Nesting {
  /**
   * A struct, a list or the leaf.
   *
   * @param child the position of the next step among this one's children
   * @param repetition the level at which a value of this step begins
   * @param nullLevel the level of its NULL, or 0 if it has none
   * @param emptyLevel the level of an empty list, or 0 if it is no list
   * @param size how many children each value has, unless it is a list
   * @param slots how many of the leaf's slots a NULL takes; none if a list comes between
   */
  record Step(int child, int repetition, int nullLevel, int emptyLevel, int size, int slots) {}

  private final Step[] steps;
  private final List<Layer> layers = new ArrayList<>();
  private int maxDefinition;
  private int maxVisible;
  private boolean nullAroundList;

  /** Takes the fields from the column to the leaf. */
  Nesting(List<Field> path) throws UnsupportedFormatException {
    steps = new Step[path.size()];
    int lists = 0;
    int slots = 1;
    boolean fixedLists = false;
    for (int i = steps.length - 1; i >= 0; i--) {
      Field field = path.get(i);
      boolean leaf = i == steps.length - 1;
      ArrowType type = ArrowTypes.storage(field);
      boolean nullable = field.isNullable() || type instanceof ArrowType.Null;
      boolean list = !leaf && isList(type);
      int size = !leaf && type instanceof ArrowType.FixedSizeList fixed ? fixed.getListSize() : 1;
      int nullLevel = nullable ? ++maxDefinition : 0;
      int emptyLevel = list ? ++maxDefinition : 0;
      fixedLists |= !leaf && type instanceof ArrowType.FixedSizeList;
      lists += list ? 1 : 0;
      slots = Math.multiplyExact(slots, size);
      if (lists == 0) {
        maxVisible = maxDefinition;
      } else if (fixedLists) {
        throw new UnsupportedFormatException(
            "a list and a fixed-size list of structs in one another, in " + path.get(0).getName());
      }
      nullAroundList |= lists > 0 && !list && nullable;
      int child = leaf ? 0 : field.getChildren().indexOf(path.get(i + 1));
      steps[i] = new Step(child, lists, nullLevel, emptyLevel, size, lists == 0 ? slots : 0);
      layers.add(layer(list, nullable));
    }
  }

  private static boolean isList(ArrowType type) {
    return type instanceof ArrowType.List
        || type instanceof ArrowType.LargeList
        || type instanceof ArrowType.Map;
  }

  private static Layer layer(boolean list, boolean nullable) {
    if (list) {
      return nullable ? Layer.NULLABLE_EMPTYABLE_LIST : Layer.EMPTYABLE_LIST;
    }
    return nullable ? Layer.NULLABLE_ITEM : Layer.ITEM;
  }

  int depth() {
    return steps.length;
  }

  Step step(int depth) {
    return steps[depth];
  }

  /** Returns the layers, from the leaf outwards. */
  List<Layer> layers() {
    return layers;
  }

  /** Returns the level at which a row begins, which is the number of lists. */
  int maxRepetition() {
    return steps[0].repetition();
  }

  int maxDefinition() {
    return maxDefinition;
  }

  /** Returns the highest definition level that has a slot among the values. */
  int maxVisible() {
    return maxVisible;
  }

  /** Tells whether lance-core 7 takes a NULL list for a value, if the page is full-zip. */
  boolean isMisreadZipped() {
    return nullAroundList;
  }
}
