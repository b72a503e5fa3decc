package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.storage.index.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that pass a filter and, by their {@link VectorSketch}, may be among the nearest. */
final class Screening {
  private final List<Part> parts = new ArrayList<>();
  private final Map<Integer, VectorSketch> sketches;
  private final float[] query;
  private final Metric metric;
  private final int count;

  /** Screens rows of an address and a key. */
  Screening(
      PlanNode rows,
      Map<Integer, VectorSketch> sketches,
      float[] query,
      Metric metric,
      int count,
      ExecutionContext context) {
    this.sketches = sketches;
    this.query = query;
    this.metric = metric;
    this.count = count;
    List<Operator> streams = Streams.openUnordered(rows, context);
    streams.forEach(stream -> parts.add(new Part()));
    Streams.drain(context, streams, parts);
  }

  /** Returns how many rows passed the filter. */
  long rows() {
    return parts.stream().mapToLong(part -> part.seen).sum();
  }

  /** Returns the keys of at least the wanted number of near rows, if so many have bounds. */
  long[] likely() {
    return parts.stream().flatMap(part -> part.best.stream()).mapToLong(Hit::key).toArray();
  }

  /** Returns the keys of the rows that may lie within a distance, or be at NaN. */
  long[] within(double distance) {
    double limit = metric == Metric.L2 ? distance * distance : distance;
    LongStream.Builder keys = LongStream.builder();
    for (Part part : parts) {
      for (int i = 0; i < part.size; i++) {
        if (part.lows[i] <= limit) {
          keys.add(part.keys[i]);
        }
      }
    }
    return keys.build().sorted().toArray();
  }

  private final class Part implements Consumer<Batch> {
    /** The rows with the least upper bounds. No row that lies beyond all of these is wanted. */
    private final PriorityQueue<Hit> best = new PriorityQueue<>(Hit.BEST_FIRST);

    private double ceiling = Double.POSITIVE_INFINITY;
    private long[] keys = new long[Batch.TARGET_ROWS];
    private double[] lows = new double[Batch.TARGET_ROWS];
    private int size;
    private long seen;
    private int fragment;
    private VectorSketch.@Nullable Bounds bounds;

    @Override
    public void accept(Batch batch) {
      long[] addresses = batch.column(0).longs().values();
      long[] own = batch.column(batch.columns().size() - 1).longs().values();
      seen += batch.size();
      for (int row = 0; row < batch.size(); row++) {
        VectorSketch.Bounds current = boundsOf(RowAddress.fragment(addresses[row]));
        if (current.measure(RowAddress.offset(addresses[row])) && current.low <= ceiling) {
          keep(own[row], current.low, current.high);
        }
      }
    }

    private VectorSketch.Bounds boundsOf(int id) {
      if (bounds == null || id != fragment) {
        fragment = id;
        bounds = Objects.requireNonNull(sketches.get(id)).new Bounds(query, metric);
      }
      return bounds;
    }

    private void keep(long key, double low, double high) {
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, 2 * size);
        lows = Arrays.copyOf(lows, 2 * size);
      }
      keys[size] = key;
      lows[size++] = low;
      if (high < ceiling) {
        best.add(new Hit(key, high));
        if (best.size() > count) {
          best.remove();
          ceiling = best.element().score();
        }
      }
    }
  }
}
