package io.lancejdbc.engine.sort;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.RandomValues;
import io.lancejdbc.engine.buffer.TestRows;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortTest {
  @TempDir Path directory;

  @Test
  void oneStreamSortsStablyInMemoryAndOnDisk() {
    for (int seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      TestRows input = randomInput(random, RandomValues.KEY_TYPES);
      List<SortKey> keys = randomKeys(random, input);
      List<List<Object>> expected = input.rows().stream().sorted(order(keys)).toList();
      long memory = seed % 2 == 0 ? Long.MAX_VALUE : 20_000;
      int offset = random.nextInt(20);
      int limit = random.nextInt(random.nextBoolean() ? 10 : 700);

      assertEquals(expected, run(new SortNode(input, keys, List.of()), 1, memory), "seed " + seed);
      assertEquals(
          expected.stream().skip(offset).limit(limit).toList(),
          run(topN(input, keys, offset, limit), 1, memory),
          "seed " + seed);
      assertEquals(0, input.openStreams());
    }
  }

  @Test
  void pagesOfAParallelSortFitTogetherDespiteTies() {
    List<DataType> types =
        List.of(DataType.BOOLEAN, DataType.INTEGER, DataType.VARCHAR, DataType.BIGINT);
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      TestRows input = randomInput(random, types);
      List<SortKey> keys = randomKeys(random, input);
      List<List<Object>> all = run(new SortNode(input, keys, List.of()), 4, Long.MAX_VALUE);
      List<List<Object>> pages = new ArrayList<>();
      for (int offset = 0; offset < all.size(); offset += 300) {
        pages.addAll(
            run(topN(input, keys, offset, 300), 3, seed % 2 == 0 ? Long.MAX_VALUE : 50_000));
      }

      assertEquals(input.rows().size(), all.size());
      assertEquals(all.stream().sorted(order(keys)).toList(), all, "seed " + seed);
      assertEquals(all, pages, "seed " + seed);
    }
  }

  @Test
  void manyThreadsSortAsOneDoes() {
    Random random = new Random(1);
    List<DataType> types =
        List.of(DataType.BOOLEAN, DataType.DOUBLE, DataType.VARCHAR, DataType.BIGINT);
    Batch rows = Batch.ofRows(types, RandomValues.rows(random, types, 100_000, 500));
    List<HeapColumn> columns = Batches.heapColumns(rows);
    ExecutionContext context = TestRows.context(4, Long.MAX_VALUE, directory);
    for (int first = 0; first < types.size(); first++) {
      List<SortKey> keys =
          List.of(
              new SortKey(first, random.nextBoolean(), random.nextBoolean()),
              new SortKey((first + 1) % types.size(), false, false));

      assertArrayEquals(
          RowSorter.sort(columns, rows.size(), keys, context.cancellation()),
          RowSorter.sort(columns, rows.size(), keys, context));
    }
  }

  @Test
  void thousandsOfTiedKeysStillOrderByTheLast() {
    int width = 5000;
    List<HeapColumn> columns =
        new ArrayList<>(Collections.nCopies(width, HeapColumn.repeat(DataType.INTEGER, 1L, 3)));
    columns.add(HeapColumn.of(DataType.INTEGER, List.of(3L, 1L, 2L)));
    List<SortKey> keys =
        IntStream.rangeClosed(0, width).mapToObj(i -> new SortKey(i, false, false)).toList();

    assertEquals(
        "[1, 2, 0]", Arrays.toString(RowSorter.sort(columns, 3, keys, new Cancellation())));
  }

  private List<List<Object>> run(PlanNode plan, int threads, long memory) {
    try (ExecutionContext context = TestRows.context(threads, memory, directory)) {
      List<List<Object>> rows = TestRows.read(plan, context);
      assertEquals(0, context.memory().used());
      return rows;
    }
  }

  private static PlanNode topN(PlanNode input, List<SortKey> keys, long offset, long limit) {
    return new TopNNode(
        input,
        keys,
        new Constant(offset, DataType.BIGINT),
        new Constant(limit, DataType.BIGINT),
        List.of());
  }

  private static TestRows randomInput(Random random, List<DataType> types) {
    int spread = random.nextBoolean() ? 4 : 100_000;
    return new TestRows(
        types,
        RandomValues.rows(random, types, random.nextInt(1500), spread),
        1 + random.nextInt(200));
  }

  private static List<SortKey> randomKeys(Random random, PlanNode input) {
    return Stream.generate(
            () ->
                new SortKey(
                    random.nextInt(input.outputTypes().size()),
                    random.nextBoolean(),
                    random.nextBoolean()))
        .limit(1 + random.nextInt(3))
        .toList();
  }

  private static Comparator<List<Object>> order(List<SortKey> keys) {
    Comparator<List<Object>> order = (left, right) -> 0;
    for (SortKey key : keys) {
      Comparator<Object> ascending = BoxedValues::compare;
      Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
      order =
          order.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }
}
