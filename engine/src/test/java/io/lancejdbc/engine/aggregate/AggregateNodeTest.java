package io.lancejdbc.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.buffer.RandomValues;
import io.lancejdbc.engine.buffer.TestRows;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SQL cannot show: that threads and spills change no result, and leave nothing behind. */
class AggregateNodeTest {
  private static final long AMPLE = 1L << 30;
  private static final long SCARCE = 600 << 10;
  private static final List<DataType> TYPES = RandomValues.KEY_TYPES;
  private static final List<String> NAMES = List.of("i", "l", "d", "s", "b", "w", "a");
  private static final int INTEGER = 0;
  private static final int BIGINT = 1;
  private static final int DOUBLE = 2;
  private static final int TEXT = 3;
  private static final int BOOLEAN = 4;
  private static final int WIDE = 5;
  private static final int ARRAY = 6;
  private static final List<AggregateSpec> UNORDERED =
      List.of(
          call("count", false),
          call("sum", false, WIDE),
          call("avg", false, BIGINT),
          call("min", false, TEXT),
          call("max", false, ARRAY),
          call("max", false, DOUBLE),
          call("count", true, TEXT),
          call("sum", true, WIDE));

  @TempDir Path directory;

  private final TestRows input =
      new TestRows(TYPES, RandomValues.rows(new Random(4096), TYPES, 20_000, 9_000), 700);

  @Test
  void groupsAlikeWithAnyThreadsAndMemory() {
    assertIndependentOfResources(new AggregateNode(input, List.of(INTEGER), UNORDERED, NAMES));
    assertIndependentOfResources(new AggregateNode(input, List.of(TEXT, WIDE), UNORDERED, NAMES));
  }

  @Test
  void spillsTheDistinctValuesOfASingleGroup() {
    assertIndependentOfResources(new AggregateNode(input, List.of(), UNORDERED, NAMES));
  }

  @Test
  void keepsTheOrderOfTheInputThroughSpills() {
    List<AggregateSpec> ordered =
        List.of(
            call("first", false, TEXT),
            call("last", false, DOUBLE),
            call("array_agg", false, BIGINT),
            call("string_agg", true, TEXT),
            call("median", false, WIDE));
    assertIndependentOfResources(new AggregateNode(input, List.of(INTEGER), ordered, NAMES));
  }

  @Test
  void spillsGroupingSets() {
    List<List<Integer>> sets = List.of(List.of(0, 1), List.of(1), List.of(), List.of(1));
    assertIndependentOfResources(
        new GroupingSetsNode(input, List.of(INTEGER, BOOLEAN), sets, UNORDERED, NAMES));
  }

  @Test
  void spillsDistinctRows() {
    assertIndependentOfResources(new AggregateNode(input, List.of(TEXT, ARRAY), List.of(), NAMES));
    assertIndependentOfResources(new AggregateNode(input, List.of(BOOLEAN), List.of(), NAMES));
  }

  @Test
  void passesDistinctRowsOnBeforeTheInputEnds() {
    PlanNode distinct = new AggregateNode(input, List.of(INTEGER), List.of(), NAMES);
    try (ExecutionContext context = TestRows.context(3, AMPLE, directory)) {
      try (Operator rows = distinct.open(context)) {
        assertThat(rows.next()).isNotNull();
      }
      assertThat(input.batchesRead()).isLessThanOrEqualTo(3);
      assertReleased(context);
    }
  }

  @Test
  void refusesOneGroupThatExceedsTheMemoryLimit() {
    PlanNode plan =
        new AggregateNode(input, List.of(), List.of(call("array_agg", false, TEXT)), NAMES);
    assertFails(plan, TestRows.context(2, SCARCE, directory), SqlState.MEMORY_LIMIT);
  }

  @Test
  void stopsWhenCancelled() {
    ExecutionContext context = TestRows.context(2, AMPLE, directory);
    context.cancellation().cancel("Cancelled");
    assertFails(
        new AggregateNode(input, List.of(INTEGER), UNORDERED, NAMES), context, SqlState.CANCELLED);
  }

  private void assertFails(PlanNode plan, ExecutionContext context, SqlState state) {
    try (context) {
      assertThatThrownBy(() -> TestRows.read(plan, context))
          .isInstanceOfSatisfying(
              QueryException.class, failure -> assertThat(failure.state()).isEqualTo(state));
      assertReleased(context);
    }
  }

  private void assertIndependentOfResources(PlanNode plan) {
    List<List<Object>> expected = run(plan, 1, AMPLE, 1);
    for (List<List<Object>> actual :
        List.of(run(plan, 3, AMPLE, 1), run(plan, 1, SCARCE, 1), run(plan, 3, SCARCE, 3))) {
      assertThat(actual.size()).isEqualTo(expected.size());
      for (int row = 0; row < actual.size(); row++) {
        assertThat(actual.get(row))
            .usingComparator(BoxedValues::compare)
            .isEqualTo(expected.get(row));
      }
    }
  }

  private List<List<Object>> run(PlanNode plan, int threads, long memoryLimit, int streams) {
    try (ExecutionContext context = TestRows.context(threads, memoryLimit, directory)) {
      List<Operator> opened =
          streams == 1 ? List.of(plan.open(context)) : plan.openParallel(context, streams);
      List<List<Object>> rows = new ArrayList<>(TestRows.read(opened, context));
      assertReleased(context);
      rows.sort(BoxedValues::compare);
      return rows;
    }
  }

  private void assertReleased(ExecutionContext context) {
    assertThat(context.memory().used()).isZero();
    assertThat(input.openStreams()).isZero();
    assertThat(directory).isEmptyDirectory();
  }

  private static AggregateSpec call(String name, boolean distinct, Integer... columns) {
    List<Expression> arguments =
        Stream.of(columns)
            .<Expression>map(column -> new ColumnRef(column, TYPES.get(column), NAMES.get(column)))
            .toList();
    return new AggregateSpec(
        Aggregates.resolve(name, arguments), List.of(columns), distinct, -1, List.of());
  }
}
