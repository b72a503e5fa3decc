package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.StructField;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the parts of two nested types: by name, or by position if one side has no names. */
final class FieldMatch {
  static final int ABSENT = -1;

  private FieldMatch() {}

  /**
   * Returns, for each part of a type, the position of the part of another that supplies it, or
   * {@link #ABSENT}. Returns null if a name is ambiguous, or positions differ in number.
   */
  static int @Nullable [] sources(DataType from, DataType to) {
    int size = to.fields().size();
    if (!isNamed(from) || !isNamed(to)) {
      return from.fields().size() == size ? IntStream.range(0, size).toArray() : null;
    }
    List<Integer> positions =
        Names.indexed(IntStream.range(0, from.fields().size()).boxed().toList());
    int[] sources = new int[size];
    Arrays.fill(sources, ABSENT);
    BitSet exact = new BitSet();
    for (int i = 0; i < size; i++) {
      String name = to.fields().get(i).name();
      for (int source : Names.matching(name, positions, each -> nameAt(from, each))) {
        if (nameAt(from, source).equals(name) && !exact.get(source)) {
          sources[i] = source;
          exact.set(source);
          break;
        }
      }
    }
    List<Integer> rest =
        Names.indexed(positions.stream().filter(each -> !exact.get(each)).toList());
    BitSet folded = new BitSet();
    for (int i = 0; i < size; i++) {
      if (sources[i] != ABSENT) {
        continue;
      }
      for (int source : Names.matching(nameAt(to, i), rest, each -> nameAt(from, each))) {
        if (sources[i] != ABSENT || folded.get(source)) {
          return null;
        }
        sources[i] = source;
        folded.set(source);
      }
    }
    return sources;
  }

  /** As {@link #sources}, and also null if a cast would keep nothing of its value. */
  static int @Nullable [] forCast(DataType from, DataType to) {
    int[] sources = sources(from, to);
    return sources == null || (count(sources) == 0 && !from.fields().isEmpty()) ? null : sources;
  }

  /** Counts the parts that have a source. */
  static long count(int[] sources) {
    return Arrays.stream(sources).filter(source -> source != ABSENT).count();
  }

  static boolean isNamed(DataType type) {
    return type.fields().stream().allMatch(StructField::named);
  }

  private static String nameAt(DataType type, int position) {
    return type.fields().get(position).name();
  }
}
