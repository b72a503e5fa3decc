package io.lancejdbc.format.layout;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.Layouts.Layer;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * What the levels of a page mean, for each depth from the column down to its leaf.
 *
 * <p>A definition level of 0 is a value. Each layer that may be NULL or empty adds the next levels,
 * from the leaf outwards. A repetition level is the number of lists that begin at an entry.
 */
final class Layers {
  private static final int NEVER = -1;

  /** The highest definition level at which the value at a depth is neither NULL nor empty. */
  private final int[] filled;

  private final int[] empty;

  /** The highest definition level that gives a depth a value, be it NULL. */
  private final int[] visible;

  /** The lowest repetition level that begins a value at a depth. */
  private final int[] begins;

  private final boolean[] lists;
  private final int maxDefinition;

  /** Checks a page's layers against the fields that lead to its leaf, given as which are lists. */
  Layers(List<Layer> stored, boolean[] lists) throws IOException {
    int depths = lists.length;
    this.lists = lists;
    Expect.that(stored.size() == depths, "a page is nested otherwise than its column");
    filled = new int[depths];
    empty = new int[depths];
    visible = new int[depths];
    begins = new int[depths];
    int definition = 0;
    int repetition = 0;
    for (int depth = depths - 1; depth >= 0; depth--) {
      Layer layer = stored.get(depths - 1 - depth);
      if (layer == Layer.UNRECOGNIZED) {
        throw new UnsupportedFormatException("a newer kind of nesting");
      }
      boolean list = layer != Layer.ITEM && layer != Layer.NULLABLE_ITEM;
      Expect.that(
          list == lists[depth] && layer != Layer.UNSPECIFIED_LAYER,
          "a page is nested otherwise than its column");
      filled[depth] = definition;
      definition +=
          layer == Layer.ITEM || layer == Layer.LIST
              ? 0
              : layer == Layer.NULLABLE_EMPTYABLE_LIST ? 2 : 1;
      empty[depth] =
          layer == Layer.EMPTYABLE_LIST || layer == Layer.NULLABLE_EMPTYABLE_LIST
              ? definition
              : NEVER;
      repetition += list ? 1 : 0;
      begins[depth] = repetition;
    }
    maxDefinition = definition;
    for (int depth = 0; depth < depths; depth++) {
      visible[depth] =
          depth == 0 ? definition : lists[depth - 1] ? filled[depth - 1] : visible[depth - 1];
    }
  }

  int maxDefinition() {
    return maxDefinition;
  }

  /** Returns the repetition level that begins a row; 0 if there are no lists. */
  int maxRepetition() {
    return begins[0];
  }

  /** Returns the highest definition level at which the page stores a leaf value, be it NULL. */
  int maxVisible() {
    return visible[visible.length - 1];
  }

  /** Returns the NULLs and list offsets that the levels of whole rows describe. */
  Nesting unravel(Levels levels) throws MalformedFileException {
    Nesting nesting = new Nesting(lists.length);
    long[] definition = levels.definition();
    long highest = 0;
    for (int i = 0; definition != null && i < levels.count(); i++) {
      highest = Math.max(highest, definition[i]);
    }
    Expect.that(highest <= maxDefinition, "a definition level is too high");
    for (int depth = 0; depth < lists.length; depth++) {
      if (maxRepetition() == 0) {
        nesting.set(
            depth, levels.count(), highest > filled[depth] ? flatNulls(levels, depth) : null, null);
      } else {
        unravel(levels, depth, nesting);
      }
    }
    return nesting;
  }

  private boolean[] flatNulls(Levels levels, int depth) {
    long[] definition = Objects.requireNonNull(levels.definition());
    int highest = filled[depth];
    boolean[] nulls = new boolean[levels.count()];
    for (int i = 0; i < nulls.length; i++) {
      nulls[i] = definition[i] > highest;
    }
    return nulls;
  }

  private void unravel(Levels levels, int depth, Nesting nesting) throws MalformedFileException {
    long[] repetition = Objects.requireNonNull(levels.repetition());
    long[] definition = levels.definition();
    int entries = levels.count();
    int count = depth == 0 ? levels.rows() : nesting.children(depth - 1);
    int[] offsets = lists[depth] ? new int[count + 1] : null;
    boolean[] nulls = null;
    int own = begins[depth];
    int shown = visible[depth];
    int full = filled[depth];
    int slot = 0;
    int children = 0;
    for (int i = 0; i < entries; i++) {
      long level = definition == null ? 0 : definition[i];
      if (repetition[i] >= own && level <= shown) {
        Expect.that(slot < count, "the levels of a page do not match");
        if (level > full && level != empty[depth]) {
          nulls = nulls == null ? new boolean[count] : nulls;
          nulls[slot] = true;
        }
        if (offsets != null) {
          offsets[slot] = children;
        }
        slot++;
      }
      children += level <= full && repetition[i] >= own - 1 ? 1 : 0;
    }
    Expect.that(slot == count, "the levels of a page do not match");
    if (offsets != null) {
      offsets[count] = children;
    }
    nesting.set(depth, count, nulls, offsets);
  }
}
