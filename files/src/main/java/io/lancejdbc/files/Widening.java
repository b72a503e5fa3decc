package io.lancejdbc.files;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.source.SourceFile;
import java.util.Collection;
import java.util.function.Predicate;

/** Gives a column one type across files, without losing a digit. */
final class Widening {
  private Widening() {}

  /** Returns the common type, with DOUBLE wherever REAL meets an exact number. */
  static DataType commonType(String place, Collection<DataType> types) {
    return withDoubles(
        unite(place, types), unite(place, types.stream().map(Widening::floating).toList()));
  }

  /** Tells whether a cast may round an exact number to a floating one. */
  static boolean mayRound(DataType from, DataType to) {
    return !from.equals(to)
        && contains(from, Numbers::isExact)
        && contains(to, DataType::isFloating);
  }

  /** Returns a cast that fails if it would change a value. */
  static Evaluator checkedCast(
      SourceFile file, ColumnRef column, DataType to, ExecutionContext context) {
    Expression widened = Casts.cast(column, to);
    Evaluator cast = Evaluators.compile(widened, context);
    Evaluator differs =
        Evaluators.compile(
            Functions.call("is_distinct_from", column, Casts.tryCast(widened, column.type())),
            context);
    return batch -> {
      Column changed = differs.evaluate(batch);
      for (int row = 0; row < batch.size(); row++) {
        if (changed.getLong(row) != 0) {
          throw SqlState.NUMERIC_OVERFLOW
              .error(
                  file
                      + ", column "
                      + SqlText.name(column.name())
                      + ": a value would lose digits as "
                      + to
                      + ", which other files need")
              .withRemedy("choose the column's type with the option types");
        }
      }
      return cast.evaluate(batch);
    };
  }

  private static DataType unite(String place, Collection<DataType> types) {
    return Coercion.commonType(
        place, types.stream().<Expression>map(type -> new ColumnRef(0, type)).toList());
  }

  private static DataType floating(DataType type) {
    return Numbers.isExact(type)
        ? DataType.DOUBLE
        : type.withPartTypes(i -> floating(type.fields().get(i).type()));
  }

  private static DataType withDoubles(DataType common, DataType floating) {
    return common.isFloating()
        ? floating
        : common.withPartTypes(
            i -> withDoubles(common.fields().get(i).type(), floating.fields().get(i).type()));
  }

  private static boolean contains(DataType type, Predicate<DataType> test) {
    return test.test(type)
        || type.fields().stream().anyMatch(field -> contains(field.type(), test));
  }
}
