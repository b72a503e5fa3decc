package io.lancejdbc.command.constraint;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import java.util.List;

/** Validates the text of a constraint once, and not for each statement that changes its table. */
public final class ConstraintTexts implements TableExpressions {
  public static final ConstraintTexts INSTANCE = new ConstraintTexts();

  private final Cache<Text, Expression> validated =
      CacheBuilder.newBuilder().maximumSize(1_000).build();

  private record Text(String text, List<TableColumn> columns) {}

  private ConstraintTexts() {}

  @Override
  public Expression over(String text, List<TableColumn> columns) {
    Text key = new Text(text, columns);
    Expression value = validated.getIfPresent(key);
    if (value == null) {
      value = StandaloneExpressions.over(text, columns, "A constraint");
      validated.put(key, value);
    }
    return value;
  }
}
