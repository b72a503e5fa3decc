package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fragments that a filter's conditions on {@code _fragid} leave.
 *
 * @param table shows only those fragments
 * @param remaining the conjuncts that their rows must still pass
 * @param summary how many are left of how many; null if no conjunct chooses fragments
 */
record FragmentChoice(LanceSnapshot table, List<Expression> remaining, @Nullable String summary) {
  static FragmentChoice all(LanceSnapshot table, List<Expression> conjuncts) {
    return new FragmentChoice(table, conjuncts, null);
  }

  static FragmentChoice of(
      LanceSnapshot table, List<Expression> conjuncts, ExecutionContext context) {
    Map<Boolean, List<Expression>> choosing =
        conjuncts.stream()
            .collect(Collectors.partitioningBy(term -> readsFragmentIdAlone(term, table.schema())));
    List<Expression> conditions = choosing.getOrDefault(true, List.of());
    if (conditions.isEmpty()) {
      return all(table, conjuncts);
    }
    Fragments fragments = table.fragments();
    int[] positions = IntStream.range(0, fragments.count()).toArray();
    try {
      for (Expression condition : conditions) {
        positions = passing(condition, fragments.ids(), positions, context);
      }
    } catch (QueryException e) {
      // The error must only be raised for a row that passes the other conjuncts.
      return all(table, conjuncts);
    }
    return new FragmentChoice(
        positions.length == fragments.count() ? table : table.showing(fragments.at(positions)),
        choosing.getOrDefault(false, List.of()),
        positions.length + "/" + fragments.count());
  }

  private static boolean readsFragmentIdAlone(Expression term, StoredSchema schema) {
    BitSet columns = Expressions.columns(term);
    return columns.cardinality() == 1
        && StoredPath.column(columns.nextSetBit(0), schema).equals(StoredPath.FRAGMENT_ID)
        && !Expressions.isVolatile(term)
        && !Expressions.contains(term, Parameter.class::isInstance);
  }

  private static int[] passing(
      Expression condition, List<Integer> ids, int[] positions, ExecutionContext context) {
    Evaluator test =
        Evaluators.compileBound(Expressions.mapColumns(condition, unused -> 0), context);
    IntStream.Builder passing = IntStream.builder();
    for (int start = 0; start < positions.length; start += Batch.TARGET_ROWS) {
      List<List<@Nullable Object>> rows =
          Arrays.stream(positions, start, Math.min(positions.length, start + Batch.TARGET_ROWS))
              .mapToObj(position -> BoxedValues.listOf(ids.get(position).longValue()))
              .toList();
      Column verdicts = test.evaluate(Batch.ofRows(List.of(DataType.BIGINT), rows));
      for (int row = 0; row < rows.size(); row++) {
        if (Boolean.TRUE.equals(verdicts.get(row))) {
          passing.add(positions[start + row]);
        }
      }
    }
    return passing.build().toArray();
  }
}
