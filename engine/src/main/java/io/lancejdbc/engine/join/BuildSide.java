package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.parallel.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the build side of a join: into one table if memory allows, else into partitions. */
final class BuildSide implements AutoCloseable {
  private final JoinLayout layout;
  private final ExecutionContext context;
  private final Partitions partitions;
  private final List<Collector> collectors = new ArrayList<>();
  private volatile boolean spilling;

  BuildSide(JoinLayout layout, ExecutionContext context) {
    this.layout = layout;
    this.context = context;
    partitions = new Partitions(layout.build(), context);
  }

  /** Returns the table, or nothing if the rows are in {@link #partitions}. */
  Optional<JoinTable> load() {
    List<Operator> streams = Streams.openUnordered(layout.build().plan(), context);
    streams.forEach(stream -> collectors.add(new Collector()));
    Streams.drain(context, streams, collectors);
    if (spilling) {
      Workers.runAll(
          context, collectors.stream().<Runnable>map(collector -> collector::flush).toList());
      return Optional.empty();
    }
    RowBuffer all = collectors.get(0).buffer;
    collectors.subList(1, collectors.size()).forEach(collector -> all.takeOver(collector.buffer));
    return Optional.of(new JoinTable(layout, layout.bounds(), all, context));
  }

  Partitions partitions() {
    return partitions;
  }

  @Override
  public void close() {
    for (Collector collector : collectors) {
      collector.buffer.close();
      collector.writer.close();
    }
    partitions.close();
  }

  private final class Collector implements Consumer<Batch> {
    private final RowBuffer buffer = JoinTable.newBuffer(layout, context);
    private final Partitions.Writer writer = partitions.writer();

    @Override
    public void accept(Batch batch) {
      if (spilling) {
        spill();
        writer.accept(batch);
      } else if (!buffer.addWithinShare(batch, collectors.size())) {
        spilling = true;
        spill();
      }
    }

    private void spill() {
      buffer.batches().forEach(writer);
      buffer.close();
    }

    void flush() {
      spill();
      writer.flush();
    }
  }
}
