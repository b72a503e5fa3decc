package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;

/** The columns that USING or NATURAL joins on, which then appear once. */
final class SharedColumns {
  private SharedColumns() {}

  static List<String> common(Scope left, Scope right) {
    List<Field> candidates = right.fields().stream().filter(field -> !field.hidden()).toList();
    return left.fields().stream()
        .filter(field -> !field.hidden())
        .map(Field::name)
        .filter(name -> !Names.matching(name, candidates, Field::name).isEmpty())
        .distinct()
        .toList();
  }

  /** Adds an equality for each name to a list, and returns the scope after the join. */
  static Scope merge(
      List<String> names, JoinRelType type, Scope left, Scope right, List<Expression> terms) {
    Scope both = left.plus(right);
    List<Field> others = new ArrayList<>(both.fields());
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      Field first = find(left, name);
      Field second = find(right, name);
      if (!others.remove(first) || !others.remove(second)) {
        throw SqlState.DUPLICATE_COLUMN.error("USING names " + SqlText.name(name) + " twice");
      }
      terms.add(Functions.call("=", first.value(), second.value()));
      fields.add(
          switch (type) {
            case FULL ->
                new Field(first.name(), Functions.call("coalesce", first.value(), second.value()));
            case RIGHT -> second;
            default -> first;
          });
    }
    fields.addAll(others);
    return new Scope(fields, both.sources());
  }

  private static Field find(Scope side, String name) {
    Field field = Scope.single(name, side.fields());
    if (field == null) {
      throw ColumnNames.unknown(side, List.of(name));
    }
    return field;
  }
}
