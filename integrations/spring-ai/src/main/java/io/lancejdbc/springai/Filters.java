package io.lancejdbc.springai;

import io.lancejdbc.rag.Condition;
import io.lancejdbc.rag.MetadataValue;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.filter.Filter;

/** Translates Spring AI's filters of metadata. */
final class Filters {
  private Filters() {}

  static Condition translate(Filter.@Nullable Operand operand) {
    if (operand instanceof Filter.Group group) {
      return translate(group.content());
    }
    if (!(operand instanceof Filter.Expression test)) {
      throw new IllegalArgumentException("A filter needs a condition, not " + operand);
    }
    return switch (test.type()) {
      case AND -> translate(test.left()).and(translate(test.right()));
      case OR -> translate(test.left()).or(translate(test.right()));
      case NOT -> translate(test.left()).not();
      case EQ -> key(test).is(value(test));
      case NE -> key(test).is(value(test)).not();
      case IN -> key(test).isIn(values(test));
      case NIN -> key(test).isIn(values(test)).not();
      case LT -> key(test).isLessThan(value(test));
      case LTE -> key(test).isAtMost(value(test));
      case GT -> key(test).isGreaterThan(value(test));
      case GTE -> key(test).isAtLeast(value(test));
      case ISNULL -> key(test).exists().not();
      case ISNOTNULL -> key(test).exists();
    };
  }

  /** Spring AI 1 leaves the quotes on a key. */
  private static MetadataValue key(Filter.Expression test) {
    if (!(test.left() instanceof Filter.Key key)) {
      throw new IllegalArgumentException("A comparison begins with a key, unlike " + test);
    }
    return MetadataValue.namedOrNested(key.key().replaceFirst("(?s)^(['\"])(.*)\\1$", "$2"));
  }

  private static Object value(Filter.Expression test) {
    if (!(test.right() instanceof Filter.Value value)) {
      throw new IllegalArgumentException("A comparison ends with a value, unlike " + test);
    }
    return value.value();
  }

  private static Collection<?> values(Filter.Expression test) {
    return value(test) instanceof Collection<?> several ? several : List.of(value(test));
  }
}
