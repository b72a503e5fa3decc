package io.lancejdbc.format.layout;

import io.lancejdbc.format.file.ReadContext;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The repetition and definition levels of whole rows. Either kind is absent if all are 0. */
record Levels(int rows, int count, long @Nullable [] repetition, long @Nullable [] definition) {
  /** Collects the levels of rows, entry by entry or in bulk. */
  static final class Builder {
    private final ReadContext context;
    private long @Nullable [] repetition;
    private long @Nullable [] definition;
    private int capacity;
    private int count;

    Builder(Layers layers, int rows, ReadContext context) {
      this.context = context;
      capacity = rows;
      repetition = layers.maxRepetition() > 0 ? new long[rows] : null;
      definition = layers.maxDefinition() > 0 ? new long[rows] : null;
    }

    void add(long repeated, long defined) {
      reserve(1);
      if (repetition != null) {
        repetition[count] = repeated;
      }
      if (definition != null) {
        definition[count] = defined;
      }
      count++;
    }

    void addAll(long[] repeated, long @Nullable [] defined, int from, int to) {
      reserve(to - from);
      System.arraycopy(repeated, from, Objects.requireNonNull(repetition), count, to - from);
      if (definition != null && defined != null) {
        System.arraycopy(defined, from, definition, count, to - from);
      }
      count += to - from;
    }

    private void reserve(int more) {
      if (more > capacity - count) {
        int needed = context.allow((long) count + more, 2 * Long.BYTES);
        capacity = needed + needed / 2;
        repetition = repetition == null ? null : Arrays.copyOf(repetition, capacity);
        definition = definition == null ? null : Arrays.copyOf(definition, capacity);
      }
    }

    Levels build(int rows) {
      return new Levels(rows, count, repetition, definition);
    }
  }
}
