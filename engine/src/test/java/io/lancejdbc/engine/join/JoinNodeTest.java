package io.lancejdbc.engine.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.lancejdbc.engine.buffer.RandomValues;
import io.lancejdbc.engine.buffer.TestRows;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.SharedNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks every join type on either build side, which SQL alone cannot choose. */
class JoinNodeTest {
  private static final List<DataType> INTEGERS = List.of(DataType.INTEGER);

  @TempDir Path directory;

  @Test
  void agreesWithComparingEveryPair() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      JoinNode join = randomJoin(random);
      List<List<Object>> expected = compareEveryPair(join);
      int threads = 1 + random.nextInt(3);
      long memory = random.nextBoolean() ? Long.MAX_VALUE : 1 + random.nextInt(8000);
      try (ExecutionContext context = TestRows.context(threads, memory, directory)) {
        List<List<Object>> actual = TestRows.read(Streams.openUnordered(join, context), context);

        if (threads == 1 && memory == Long.MAX_VALUE && !join.buildLeft()) {
          assertEquals(expected, actual, "seed " + seed);
        } else {
          assertEquals(counts(expected), counts(actual), "seed " + seed);
        }
        assertEquals(0, context.memory().used());
        assertClosed(join);
      }
    }
  }

  @Test
  void rerunsOverAFixedSideGiveTheSameRows() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      JoinNode plain = randomJoin(random);
      boolean fixLeft = random.nextBoolean();
      JoinNode join =
          new JoinNode(
              plain.type(),
              fixLeft ? new SharedNode(plain, plain.left()) : plain.left(),
              fixLeft ? plain.right() : new SharedNode(plain, plain.right()),
              plain.keys(),
              plain.residual(),
              plain.buildLeft(),
              plain.outputs());
      ExecutionContext context =
          TestRows.context(2, seed % 3 == 0 ? 4000 : Long.MAX_VALUE, directory);
      try (context) {
        for (int run = 0; run < 3; run++) {
          assertEquals(
              counts(compareEveryPair(plain)),
              counts(TestRows.read(join, context)),
              "seed " + seed);
        }
      }
      assertEquals(0, context.memory().used());
      assertClosed(plain);
    }
  }

  @Test
  void anEmptyBuildSideLeavesTheProbeSideUnread() {
    TestRows probe = repeated(1L, 10);
    JoinNode join = onFirstColumn(probe, repeated(1L, 0), null);

    assertEquals(List.of(), TestRows.read(join, TestRows.context(1, Long.MAX_VALUE, directory)));
    assertEquals(0, probe.batchesRead());
    assertClosed(join);
  }

  @Test
  void batchesStaySmallWhateverTheFanOut() {
    JoinNode join = onFirstColumn(repeated(1L, 100), repeated(1L, 10_000), null);
    ExecutionContext context = TestRows.context(1, Long.MAX_VALUE, directory);
    List<Integer> sizes = new ArrayList<>();
    Streams.drain(context, join.open(context), batch -> sizes.add(batch.size()));

    assertEquals(1_000_000, sizes.stream().mapToInt(size -> size).sum());
    assertTrue(Collections.max(sizes) <= Batch.TARGET_ROWS);
  }

  @Test
  void aFailureClosesBothInputsAndFreesMemory() {
    Call failing =
        new Call(
            "fail",
            List.of(new ColumnRef(0, DataType.INTEGER)),
            DataType.BOOLEAN,
            (call, context) ->
                batch -> {
                  throw SqlState.DIVISION_BY_ZERO.error("Division by zero");
                });
    for (long memory : new long[] {Long.MAX_VALUE, 1000}) {
      JoinNode join = onFirstColumn(repeated(1L, 1000), repeated(1L, 1000), failing);
      ExecutionContext context = TestRows.context(4, memory, directory);

      QueryException error =
          assertThrows(
              QueryException.class, () -> TestRows.read(join.openParallel(context, 4), context));

      assertEquals(SqlState.DIVISION_BY_ZERO, error.state());
      assertEquals(0, context.memory().used());
      assertClosed(join);
    }
  }

  private static TestRows repeated(Object value, int count) {
    return new TestRows(INTEGERS, Collections.nCopies(count, List.of(value)), 100);
  }

  private static JoinNode onFirstColumn(PlanNode left, PlanNode right, Expression residual) {
    ColumnRef first = new ColumnRef(0, DataType.INTEGER);
    return new JoinNode(
        JoinType.INNER,
        left,
        right,
        List.of(new JoinKey(first, first, false)),
        residual,
        false,
        List.of(0, 1));
  }

  private static void assertClosed(JoinNode join) {
    join.inputs().forEach(input -> assertEquals(0, ((TestRows) input).openStreams()));
  }

  private static Map<List<Object>, Long> counts(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  /** Returns a join of two tables that each have an integer for the residual, then the keys. */
  private static JoinNode randomJoin(Random random) {
    List<DataType> types = new ArrayList<>(INTEGERS);
    List<JoinKey> keys = new ArrayList<>();
    for (int i = new int[] {0, 1, 1, 1, 2}[random.nextInt(5)]; i > 0; i--) {
      DataType type = RandomValues.KEY_TYPES.get(random.nextInt(RandomValues.KEY_TYPES.size()));
      ColumnRef column = new ColumnRef(types.size(), type);
      types.add(type);
      keys.add(new JoinKey(column, column, random.nextInt(4) == 0));
    }
    int spread = new int[] {3, 40, 2000}[random.nextInt(3)];
    Supplier<TestRows> table =
        () ->
            new TestRows(
                types,
                RandomValues.rows(
                    random, types, random.nextInt(random.nextInt(5) == 0 ? 3 : 150), spread),
                1 + random.nextInt(100));
    JoinType type = JoinType.values()[random.nextInt(JoinType.values().length)];
    int width =
        type.pairsRows() ? 2 * types.size() : types.size() + (type == JoinType.MARK ? 1 : 0);
    List<Integer> outputs = random.ints(random.nextInt(5), 0, width).boxed().toList();
    Expression residual = random.nextBoolean() ? null : less(0, types.size());
    return new JoinNode(
        type,
        table.get(),
        table.get(),
        keys,
        residual,
        type != JoinType.MARK && random.nextBoolean(),
        outputs);
  }

  private static Expression less(int left, int right) {
    return Functions.call(
        "<", new ColumnRef(left, DataType.INTEGER), new ColumnRef(right, DataType.INTEGER));
  }

  private static List<List<Object>> compareEveryPair(JoinNode join) {
    List<List<Object>> rightRows = ((TestRows) join.right()).rows();
    List<Object> nulls = Collections.nCopies(join.left().outputTypes().size(), null);
    JoinType type = join.type();
    List<List<Object>> result = new ArrayList<>();
    BitSet rightMatched = new BitSet();
    for (List<Object> left : ((TestRows) join.left()).rows()) {
      int[] partners =
          IntStream.range(0, rightRows.size())
              .filter(i -> matches(join, left, rightRows.get(i)))
              .toArray();
      boolean matched = partners.length > 0;
      for (int partner : type.pairsRows() ? partners : new int[0]) {
        rightMatched.set(partner);
        result.add(output(join, left, rightRows.get(partner)));
      }
      if (type == JoinType.MARK) {
        result.add(output(join, left, List.of(matched)));
      } else if (matched
          ? type == JoinType.SEMI
          : Set.of(JoinType.LEFT, JoinType.FULL, JoinType.ANTI).contains(type)) {
        result.add(output(join, left, nulls));
      }
    }
    if (type == JoinType.RIGHT || type == JoinType.FULL) {
      rightMatched.flip(0, rightRows.size());
      rightMatched.stream().forEach(row -> result.add(output(join, nulls, rightRows.get(row))));
    }
    return result;
  }

  private static boolean matches(JoinNode join, List<Object> left, List<Object> right) {
    for (int i = 1; i < left.size(); i++) {
      if (BoxedValues.compare(left.get(i), right.get(i)) != 0
          || (left.get(i) == null && !join.keys().get(i - 1).nullsEqual())) {
        return false;
      }
    }
    return join.residual() == null
        || (left.get(0) instanceof Long a && right.get(0) instanceof Long b && a < b);
  }

  private static List<Object> output(JoinNode join, List<Object> left, List<Object> right) {
    return join.outputs().stream()
        .map(i -> i < left.size() ? left.get(i) : right.get(i - left.size()))
        .toList();
  }
}
