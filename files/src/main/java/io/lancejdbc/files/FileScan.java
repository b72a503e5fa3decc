package io.lancejdbc.files;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.source.FileCasts;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reads some columns of files, one file after another. A column that a file lacks is NULL.
 *
 * @param declared the columns whose type the user chose, and which may therefore be rounded
 */
record FileScan(String path, FileSet source, List<TableColumn> columns, Set<String> declared)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return columns.stream().map(TableColumn::type).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "FileScan "
        + SqlText.string(path)
        + " files="
        + source.files().size()
        + columns.stream()
            .map(column -> SqlText.name(column.name()))
            .collect(Collectors.joining(", ", " columns=[", "]"));
  }

  @Override
  public Operator open(ExecutionContext context) {
    return openParallel(context, 1).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    context.cancellation().progress().expect(source.rowCount());
    Queue<FileContents> waiting = new ConcurrentLinkedQueue<>(source.files());
    List<Operator> streams = new ArrayList<>();
    while (streams.size() < Math.min(limit, source.files().size())) {
      streams.add(
          Streams.chain(
              () -> {
                FileContents file = waiting.poll();
                return file == null ? null : read(file, context);
              },
              () -> {}));
    }
    return streams;
  }

  /**
   * Streams one file into the given columns.
   *
   * @param positions for each column its place in the file, or -1 to compute it by {@code absent}
   */
  static Operator read(
      FileContents file,
      List<TableColumn> columns,
      List<Integer> positions,
      Function<TableColumn, Expression> absent,
      ExecutionContext context) {
    List<Integer> read = new ArrayList<>();
    List<TableColumn> targets = new ArrayList<>();
    List<Expression> outputs = new ArrayList<>();
    for (TableColumn column : columns) {
      int position = positions.get(outputs.size());
      FileContents.Partition partition = position < 0 ? null : file.partition(position);
      if (position < 0) {
        outputs.add(absent.apply(column));
      } else if (partition != null) {
        outputs.add(
            FileCasts.cast(new Constant(partition.text(), DataType.VARCHAR), column.type()));
      } else {
        outputs.add(new ColumnRef(read.size(), column.type(), column.name()));
        read.add(position);
        targets.add(column);
      }
    }
    List<Evaluator> evaluators =
        outputs.stream().map(output -> Evaluators.compile(output, context)).toList();
    return Streams.map(
        read.isEmpty() ? emptyRows(file.rowCount()) : file.read(read, targets, context),
        context.cancellation(),
        batch -> {
          context.cancellation().progress().read(batch.size());
          return evaluate(evaluators, batch);
        });
  }

  private Operator read(FileContents file, ExecutionContext context) {
    List<Integer> positions =
        columns.stream().map(column -> file.names().indexOf(column.name())).toList();
    List<TableColumn> read = new ArrayList<>();
    List<Evaluator> outputs = new ArrayList<>();
    for (TableColumn column : columns) {
      int position = positions.get(read.size());
      boolean checked =
          position >= 0
              && !declared.contains(column.name())
              && Widening.mayRound(file.type(position), column.type());
      ColumnRef input =
          new ColumnRef(read.size(), checked ? file.type(position) : column.type(), column.name());
      read.add(new TableColumn(column.name(), input.type(), true, null));
      outputs.add(
          checked
              ? Widening.checkedCast(file.file(), input, column.type(), context)
              : Evaluators.compile(input, context));
    }
    return Streams.map(
        read(file, read, positions, column -> new Constant(null, column.type()), context),
        context.cancellation(),
        batch -> evaluate(outputs, batch));
  }

  private static Batch evaluate(List<Evaluator> outputs, Batch batch) {
    return new Batch(outputs.stream().map(output -> output.evaluate(batch)).toList(), batch.size());
  }

  private static Operator emptyRows(long count) {
    AtomicLong left = new AtomicLong(count);
    return Streams.generate(
        () -> {
          long rows = Math.min(Batch.TARGET_ROWS, left.getAndAdd(-Batch.TARGET_ROWS));
          return rows > 0 ? new Batch(List.of(), (int) rows) : null;
        });
  }
}
