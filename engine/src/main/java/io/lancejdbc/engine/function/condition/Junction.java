package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND and OR. A term sees only the rows that the terms before it left undecided. */
final class Junction implements Selector {
  private static final int MIN_HASHED_TERMS = 4;

  private final boolean conjunction;
  private final List<Selector> terms = new ArrayList<>();
  private final Cancellation cancellation;

  Junction(Call call, ExecutionContext context) {
    conjunction = call.name().equals("and");
    cancellation = context.cancellation();
    for (Expression argument : withLists(call.arguments())) {
      Selector term = Selector.compileBound(argument, context);
      int last = terms.size() - 1;
      RangeMatcher both =
          conjunction && last >= 0 && terms.get(last) instanceof RangeMatcher range
              ? range.intersect(term)
              : null;
      if (both == null) {
        terms.add(term);
      } else {
        terms.set(last, both);
      }
    }
  }

  /** Turns each run such as {@code x = 1 OR x = 2 OR ...} into one hashed list. */
  private List<Expression> withLists(List<Expression> written) {
    List<Expression> merged = new ArrayList<>();
    int start = 0;
    while (start < written.size()) {
      ColumnRef column = listedColumn(written.get(start));
      List<Expression> list = new ArrayList<>();
      while (column != null
          && start + list.size() < written.size()
          && column.equals(listedColumn(written.get(start + list.size())))) {
        list.add(((Call) written.get(start + list.size())).argument(1));
      }
      int end = start + Math.max(1, list.size());
      if (column == null || list.size() < MIN_HASHED_TERMS) {
        merged.addAll(written.subList(start, end));
      } else {
        Expression member = Comparisons.inConstants(column, list);
        merged.add(conjunction ? Functions.call("not", member) : member);
      }
      start = end;
    }
    return merged;
  }

  private @Nullable ColumnRef listedColumn(Expression term) {
    return term instanceof Call test
            && test.name().equals(conjunction ? "<>" : "=")
            && test.argument(0) instanceof ColumnRef column
            && test.argument(1) instanceof Constant
        ? column
        : null;
  }

  @Override
  public int select(Batch batch, boolean wanted, int[] rowsOut) {
    return OutOfLine.get(
        () ->
            wanted == conjunction
                ? selectInAll(batch, wanted, rowsOut)
                : selectInAny(batch, wanted, rowsOut));
  }

  @Override
  public Column evaluate(Batch batch) {
    long decisive = conjunction ? 0 : 1;
    long[] result = new long[batch.size()];
    Arrays.fill(result, 1 - decisive);
    boolean[] nulls = null;
    OpenRows open = new OpenRows(batch);
    int[] decided = new int[batch.size()];
    for (int t = 0; t < terms.size() && open.count() > 0; t++) {
      cancellation.check();
      LongColumn term = terms.get(t).evaluate(open.batch()).longs();
      int count = 0;
      for (int i = 0; i < open.count(); i++) {
        int row = open.position(i);
        if (term.isNull(i)) {
          nulls = nulls == null ? new boolean[result.length] : nulls;
          nulls[row] = true;
        } else if (term.values()[i] == decisive) {
          result[row] = decisive;
          decided[count++] = i;
          if (nulls != null) {
            nulls[row] = false;
          }
        }
      }
      open.close(decided, count);
    }
    return new LongColumn(DataType.BOOLEAN, result.length, result, nulls);
  }

  private int selectInAll(Batch batch, boolean wanted, int[] rowsOut) {
    int count = terms.get(0).select(batch, wanted, rowsOut);
    int[] kept = new int[terms.size() > 1 ? count : 0];
    Batch remaining = batch;
    for (int t = 1; t < terms.size() && count > 0; t++) {
      cancellation.check();
      if (count < remaining.size()) {
        remaining = batch.take(Arrays.copyOf(rowsOut, count), count);
      }
      count = terms.get(t).select(remaining, wanted, kept);
      for (int i = 0; i < count; i++) {
        rowsOut[i] = rowsOut[kept[i]];
      }
    }
    return count;
  }

  private int selectInAny(Batch batch, boolean wanted, int[] rowsOut) {
    boolean[] selected = new boolean[batch.size()];
    OpenRows open = new OpenRows(batch);
    for (int t = 0; t < terms.size() && open.count() > 0; t++) {
      cancellation.check();
      int count = terms.get(t).select(open.batch(), wanted, rowsOut);
      for (int i = 0; i < count; i++) {
        selected[open.position(rowsOut[i])] = true;
      }
      open.close(rowsOut, count);
    }
    int count = 0;
    for (int row = 0; row < selected.length; row++) {
      rowsOut[count] = row;
      count += selected[row] ? 1 : 0;
    }
    return count;
  }
}
