package io.lancejdbc.engine.sort;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.parallel.Workers;
import io.lancejdbc.engine.spill.SpillFile;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One execution of a sort or top-N. */
final class Sort {
  /** What reading one run takes, with room to spare for the other operators. */
  private static final long BYTES_PER_OPEN_RUN = 1L << 20;

  private static final int MIN_MERGE_WIDTH = 8;
  private static final int MAX_MERGE_WIDTH = 256;

  private final ExecutionContext context;
  private final List<DataType> types;
  private final List<RunCollector> collectors = new ArrayList<>();
  private final List<SpillFile> mergeFiles = new ArrayList<>();

  private Sort(ExecutionContext context, List<DataType> types) {
    this.context = context;
    this.types = types;
  }

  /** Streams the input in order: its first {@code needed} rows, and possibly more. */
  static Operator open(PlanNode input, List<SortKey> keys, long needed, ExecutionContext context) {
    Sort sort = new Sort(context, input.outputTypes());
    return Streams.lazy(
        () -> sort.run(Streams.openUnordered(input, context), keys, needed), sort::release);
  }

  private Operator run(List<Operator> streams, List<SortKey> requested, long needed) {
    List<SortKey> keys = streams.size() > 1 ? withTieBreakers(requested) : requested;
    for (int i = 0; i < streams.size(); i++) {
      collectors.add(new RunCollector(context, types, keys, needed, streams.size()));
    }
    Streams.drain(context, streams, collectors);
    if (collectors.stream().noneMatch(RunCollector::hasSpilled)) {
      RunCollector first = collectors.get(0);
      collectors.subList(1, collectors.size()).forEach(first::takeOver);
      return first.sortedRows(true);
    }
    Workers.runAll(
        context, collectors.stream().<Runnable>map(collector -> collector::spill).toList());
    return merge(
        collectors.stream().flatMap(collector -> collector.runs().stream()).toList(), keys);
  }

  /**
   * Adds the other scalar columns as keys. Parallel streams divide the rows differently in every
   * run, and pages of a result must not overlap because of that.
   */
  private List<SortKey> withTieBreakers(List<SortKey> requested) {
    List<SortKey> keys = new ArrayList<>(requested);
    BitSet used = new BitSet();
    requested.forEach(key -> used.set(key.column()));
    for (int column = 0; column < types.size(); column++) {
      if (!used.get(column) && types.get(column).storage() != TypeKind.Storage.OBJECT) {
        keys.add(new SortKey(column, false, false));
      }
    }
    return keys;
  }

  private Operator merge(List<RunCollector.Run> initial, List<SortKey> keys) {
    long free = context.memory().limit() - context.memory().used();
    int width =
        (int) Math.max(MIN_MERGE_WIDTH, Math.min(MAX_MERGE_WIDTH, free / BYTES_PER_OPEN_RUN));
    List<RunCollector.Run> runs = initial;
    while (runs.size() > width) {
      SpillFile file = SpillFile.create(context, types);
      mergeFiles.add(file);
      List<RunCollector.Run> merged = new ArrayList<>();
      for (int start = 0; start < runs.size(); start += width) {
        long from = file.position();
        List<RunCollector.Run> group = runs.subList(start, Math.min(runs.size(), start + width));
        Streams.drain(context, RunMerger.merge(types, keys, group), file::write);
        merged.add(new RunCollector.Run(file, from, file.position()));
      }
      runs.forEach(run -> run.file().close());
      runs = merged;
    }
    return RunMerger.merge(types, keys, runs);
  }

  private void release() {
    collectors.forEach(RunCollector::close);
    mergeFiles.forEach(SpillFile::close);
  }
}
