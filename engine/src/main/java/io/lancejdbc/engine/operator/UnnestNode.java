package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row for the elements of its arrays and the entries of its maps. Several collections
 * advance together, and the shorter ones are padded with NULL.
 *
 * @param ordinality whether a last column numbers the elements from 1
 * @param keepEmpty whether a row without elements appears once, with NULLs
 */
public record UnnestNode(
    PlanNode input, List<Expression> collections, boolean ordinality, boolean keepEmpty)
    implements UnaryNode {
  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(input.outputTypes().stream(), addedTypes().stream()).toList();
  }

  private List<DataType> addedTypes() {
    List<DataType> types = new ArrayList<>();
    for (Expression collection : collections) {
      collection.type().fields().forEach(field -> types.add(field.type()));
    }
    if (ordinality) {
      types.add(DataType.BIGINT);
    }
    return types;
  }

  @Override
  public List<Expression> expressions() {
    return collections;
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Unnest collections="
        + ProjectNode.describeAll(collections)
        + (ordinality ? " ordinality" : "")
        + (keepEmpty ? " outer" : "");
  }

  @Override
  public Operator open(ExecutionContext context) {
    return unnestAll(List.of(input.open(context)), context).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return unnestAll(input.openParallel(context, limit), context);
  }

  private List<Operator> unnestAll(List<Operator> streams, ExecutionContext context) {
    return Streams.wrapAll(
        streams,
        stream -> {
          ExpressionProjector values = new ExpressionProjector(collections, context);
          return Streams.flatMap(
              stream,
              batch ->
                  Streams.generate(
                      new Cursor(this, batch, values.apply(batch), context.cancellation())::next));
        });
  }

  private static final class Cursor {
    private final UnnestNode node;
    private final Batch input;
    private final List<HeapColumn> collections;
    private final Cancellation cancellation;
    private int row;
    private int position;

    Cursor(UnnestNode node, Batch input, Batch collections, Cancellation cancellation) {
      this.node = node;
      this.input = input;
      this.collections = Batches.heapColumns(collections);
      this.cancellation = cancellation;
    }

    @Nullable Batch next() {
      cancellation.check();
      List<ColumnBuilder> builders =
          node.addedTypes().stream().map(type -> ColumnBuilder.of(type, input.size())).toList();
      int[] rows = new int[Batch.TARGET_ROWS];
      int count = 0;
      while (row < input.size() && count < rows.length) {
        int length = longestLength();
        int end = node.keepEmpty ? Math.max(1, length) : length;
        for (; position < end && count < rows.length; position++) {
          rows[count++] = row;
          appendElements(builders, length);
        }
        if (position == end) {
          row++;
          position = 0;
        }
      }
      if (count == 0) {
        return null;
      }
      Batch elements =
          new Batch(builders.stream().<Column>map(ColumnBuilder::build).toList(), count);
      return Batches.beside(input.take(rows, count), elements);
    }

    private int longestLength() {
      int length = 0;
      for (HeapColumn collection : collections) {
        if (collection.get(row) instanceof List<?> elements) {
          length = Math.max(length, elements.size());
        }
      }
      return length;
    }

    private void appendElements(List<ColumnBuilder> builders, int length) {
      int column = 0;
      for (HeapColumn collection : collections) {
        Object element =
            collection.get(row) instanceof List<?> elements && position < elements.size()
                ? elements.get(position)
                : null;
        if (collection.type().kind() == TypeKind.MAP) {
          List<?> entry = (List<?>) element;
          builders.get(column++).appendValue(entry == null ? null : entry.get(0));
          builders.get(column++).appendValue(entry == null ? null : entry.get(1));
        } else {
          builders.get(column++).appendValue(element);
        }
      }
      if (node.ordinality) {
        builders.get(column).appendValue(position < length ? Long.valueOf(position + 1L) : null);
      }
    }
  }
}
