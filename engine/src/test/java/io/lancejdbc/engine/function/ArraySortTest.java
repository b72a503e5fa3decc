package io.lancejdbc.engine.function;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.type.DataType;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArraySortTest {
  @Test
  void aCancelStopsTheSortOfOneArray() {
    Cancellation cancellation = new Cancellation();
    List<Long> cancelsWhenRead =
        new AbstractList<>() {
          @Override
          public Long get(int index) {
            cancellation.cancel("stop");
            return (long) -index;
          }

          @Override
          public int size() {
            return 3;
          }
        };
    DataType type = DataType.array(DataType.BIGINT);
    Batch batch = Batch.ofRows(List.of(type), List.of(List.of(cancelsWhenRead)));
    ExecutionSettings settings =
        new ExecutionSettings(ZoneOffset.UTC, "main", 1, 1 << 20, Path.of("."));
    try (ExecutionContext context =
        new ExecutionContext(settings, List.of(), cancellation, Map.of())) {
      Evaluator sort =
          Evaluators.compile(Functions.call("array_sort", new ColumnRef(0, type)), context);
      cancellation.check();
      assertThatThrownBy(() -> sort.evaluate(batch)).hasMessage("stop");
    }
  }
}
