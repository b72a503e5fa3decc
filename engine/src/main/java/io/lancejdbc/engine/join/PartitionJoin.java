package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins one partition of a join that exceeds memory. If its build rows do not fit either, as when
 * they share one key, they are loaded in parts and the probe rows are read once for each part.
 */
final class PartitionJoin {
  private final Prober prober;
  private final Supplier<Operator> probeRows;
  private final Operator buildRows;
  private final RowBuffer buffer;
  private final int streams;

  /** For each probe batch, the rows that matched in earlier parts. */
  private final List<boolean[]> matched = new ArrayList<>();

  private @Nullable Batch upcoming;
  private boolean started;

  private PartitionJoin(
      Prober prober,
      Operator buildRows,
      Supplier<Operator> probeRows,
      RowBuffer buffer,
      int streams) {
    this.prober = prober;
    this.buildRows = buildRows;
    this.probeRows = probeRows;
    this.buffer = buffer;
    this.streams = streams;
  }

  /** Streams the result, sharing memory with the streams that join other partitions. */
  static Operator open(
      Prober prober,
      Partitions build,
      Partitions probe,
      int partition,
      int streams,
      ExecutionContext context) {
    RowBuffer buffer = JoinTable.newBuffer(prober.layout(), context);
    PartitionJoin join =
        new PartitionJoin(
            prober, build.read(partition), () -> probe.read(partition), buffer, streams);
    return Streams.chain(
        join::nextPart,
        () -> {
          buffer.close();
          build.drop(partition);
          probe.drop(partition);
        });
  }

  private @Nullable Operator nextPart() {
    if (started && upcoming == null) {
      return null;
    }
    JoinTable table = load();
    boolean last = upcoming == null;
    AtomicInteger batchNumber = new AtomicInteger();
    Operator results =
        Streams.flatMap(
            probeRows.get(),
            batch ->
                prober.probe(
                    table, batch, flags(batchNumber.getAndIncrement(), batch, last), last));
    return Streams.concat(List.of(results, Streams.lazy(table::remainder)));
  }

  private JoinTable load() {
    if (!started) {
      started = true;
      upcoming = buildRows.next();
    }
    buffer.close();
    boolean hasRoom = true;
    while (hasRoom && upcoming != null) {
      hasRoom = buffer.addWithinShare(upcoming, streams);
      upcoming = buildRows.next();
    }
    return new JoinTable(prober.layout(), prober.layout().bounds(), buffer, prober.context());
  }

  private boolean[] flags(int batchNumber, Batch batch, boolean lastPart) {
    if (batchNumber < matched.size()) {
      return matched.get(batchNumber);
    }
    boolean[] flags = new boolean[batch.size()];
    if (!lastPart) {
      matched.add(flags);
    }
    return flags;
  }
}
