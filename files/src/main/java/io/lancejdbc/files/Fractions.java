package io.lancejdbc.files;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a fraction in a file that a cast to an integer would round, at any depth. */
final class Fractions {
  private Fractions() {}

  /**
   * Puts a check before a cast, unless the types rule out fractions.
   *
   * @param content the type of the values, or for text the type that was inferred for it
   */
  static Evaluator refusedBefore(
      Evaluator cast,
      Expression input,
      DataType content,
      DataType target,
      ExecutionContext context) {
    if (!arePossible(content, target)) {
      return cast;
    }
    Evaluator spelled = Evaluators.compile(Casts.cast(input, integersAsText(target)), context);
    return batch -> {
      Column texts = spelled.evaluate(batch);
      for (int row = 0; row < batch.size(); row++) {
        check(texts.get(row), target);
      }
      return cast.evaluate(batch);
    };
  }

  private static boolean arePossible(DataType from, DataType to) {
    if (to.isInteger()) {
      return from.isFloating()
          || (from.kind() == TypeKind.DECIMAL
              ? from.scale() > 0
              : from.kind() == TypeKind.VARCHAR || from.kind() == TypeKind.JSON);
    }
    for (StructField field : to.fields()) {
      List<StructField> named = Names.matching(field.name(), from.fields(), StructField::name);
      List<StructField> sources = named.isEmpty() ? from.fields() : named;
      if (sources.isEmpty()
          ? arePossible(from, field.type())
          : sources.stream().anyMatch(source -> arePossible(source.type(), field.type()))) {
        return true;
      }
    }
    return false;
  }

  private static DataType integersAsText(DataType type) {
    return type.isInteger()
        ? DataType.VARCHAR
        : type.withPartTypes(i -> integersAsText(type.fields().get(i).type()));
  }

  private static void check(@Nullable Object value, DataType type) {
    if (value instanceof String text && type.isInteger() && !text.isEmpty()) {
      TextColumns.whole(text, type);
    } else if (value instanceof List<?> parts && type.kind() != TypeKind.VECTOR) {
      boolean struct = type.kind() == TypeKind.STRUCT;
      for (int i = 0; i < parts.size(); i++) {
        check(parts.get(i), struct ? type.fields().get(i).type() : type.element());
      }
    }
  }
}
