package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.plan.algebra.Algebra;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Collects the values that a step needs as columns of its input, each once. */
final class SelectProjection {
  private final List<Expression> values = new ArrayList<>();
  private final Map<Expression, Integer> positions = new HashMap<>();

  /** Starts with columns that keep their places even if they are equal. */
  SelectProjection(List<? extends Expression> first) {
    for (Expression value : first) {
      positions.putIfAbsent(value, values.size());
      values.add(value);
    }
  }

  int size() {
    return values.size();
  }

  /** Returns the column of a value, or -1 for none. */
  int position(@Nullable Expression value) {
    if (value == null) {
      return -1;
    }
    Integer known = positions.putIfAbsent(value, values.size());
    if (known != null) {
      return known;
    }
    values.add(value);
    return values.size() - 1;
  }

  List<Integer> positions(List<Expression> more) {
    return more.stream().map(this::position).toList();
  }

  List<SortKey> sortKeys(List<SelectCalls.Key> keys) {
    return keys.stream()
        .map(key -> new SortKey(position(key.value()), key.descending(), key.nullsFirst()))
        .toList();
  }

  /** Builds the node, after a last change to each value. */
  RelNode build(RelNode input, UnaryOperator<Expression> change) {
    return Algebra.project(input, values.stream().map(change).toList());
  }

  RelNode build(RelNode input, List<String> firstNames) {
    List<String> names = new ArrayList<>(firstNames);
    while (names.size() < values.size()) {
      names.add("$" + names.size());
    }
    return Algebra.project(input, values, names);
  }
}
