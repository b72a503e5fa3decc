package io.lancejdbc.engine.join;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Once;
import io.lancejdbc.engine.parallel.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The state that the streams of one join share. The first stream to be pulled reads the build side.
 * The last to finish probing emits the build rows whose result depends on all probe rows.
 */
final class JoinExecution {
  private final JoinLayout layout;
  private final ExecutionContext context;
  private final List<Operator> probes;
  private final List<BuildKeys> buildKeys;
  private final BuildSide build;
  private final Partitions probePartitions;
  private final Once<Optional<JoinTable>> loaded = new Once<>();
  private final AtomicInteger probing;
  private final AtomicInteger open;
  private final AtomicInteger nextPartition = new AtomicInteger();

  private JoinExecution(
      JoinLayout layout,
      ExecutionContext context,
      List<Operator> probes,
      List<BuildKeys> buildKeys) {
    this.buildKeys = buildKeys;
    this.layout = layout;
    this.context = context;
    this.probes = probes;
    build = new BuildSide(layout, context);
    probePartitions = new Partitions(layout.probe(), context);
    probing = new AtomicInteger(probes.size());
    open = new AtomicInteger(probes.size());
  }

  /** Returns a stream of the result for each stream of the probe side. */
  static List<Operator> open(
      JoinNode node,
      ExecutionContext context,
      BiFunction<PlanNode, ExecutionContext, List<Operator>> probeOpener) {
    JoinLayout layout = JoinLayout.of(node, node.buildLeft());
    List<BuildKeys> buildKeys = new ArrayList<>();
    ExecutionContext bound = context;
    for (JoinKey key : node.keys()) {
      BuildKeys values = new BuildKeys(key.nullsEqual());
      buildKeys.add(values);
      bound = bound.withBinding(key, values);
    }
    List<Operator> probes = probeOpener.apply(layout.probe().plan(), bound);
    JoinExecution join = new JoinExecution(layout, context, probes, buildKeys);
    return probes.stream()
        .map(probe -> Streams.lazy(() -> join.results(probe), join::release))
        .toList();
  }

  private Operator results(Operator probe) {
    Optional<JoinTable> inMemory = loaded.get(this::load);
    Prober prober = Prober.of(layout, context);
    if (inMemory.isEmpty()) {
      return Streams.chain(() -> joinNextPartition(prober), () -> {});
    }
    JoinTable table = inMemory.get();
    if (table.isEmpty() && !layout.keepsUnmatchedProbeRows()) {
      return Streams.of(List.of());
    }
    Operator results = prober.probeAll(table, probe);
    if (!layout.tracksBuildRows()) {
      return results;
    }
    Operator remainder =
        Streams.lazy(
            () -> probing.decrementAndGet() == 0 ? table.remainder() : Streams.of(List.of()));
    return Streams.concat(List.of(results, remainder));
  }

  private Optional<JoinTable> load() {
    Optional<JoinTable> table = build.load();
    if (table.isPresent()) {
      for (int key = 0; key < buildKeys.size(); key++) {
        buildKeys.get(key).publish(table.get().key(key));
      }
    } else {
      List<Partitions.Writer> writers =
          probes.stream().map(probe -> probePartitions.writer()).toList();
      try {
        Streams.drain(context, probes, writers);
        writers.forEach(Partitions.Writer::flush);
      } finally {
        writers.forEach(Partitions.Writer::close);
      }
    }
    return table;
  }

  private @Nullable Operator joinNextPartition(Prober prober) {
    int partition = nextPartition.getAndIncrement();
    return partition < probePartitions.count()
        ? PartitionJoin.open(
            prober, build.partitions(), probePartitions, partition, probes.size(), context)
        : null;
  }

  private void release() {
    // A sibling that is spilling may be reading any probe stream, so only the last closes them.
    if (open.decrementAndGet() == 0) {
      try (build;
          probePartitions) {
        Streams.closeAll(probes);
      }
    }
  }
}
