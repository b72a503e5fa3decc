package io.lancejdbc.storage.filter;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The stored columns and struct fields that some expressions need, each read once. */
public final class ReadColumns {
  private final StoredSchema schema;
  private final List<StoredPath> paths;

  public ReadColumns(List<Expression> expressions, StoredSchema schema) {
    this.schema = schema;
    Set<StoredPath> wanted = new LinkedHashSet<>();
    expressions.forEach(expression -> collect(expression, wanted));
    paths =
        wanted.stream()
            .filter(path -> path.names().size() == 1 || wanted.stream().noneMatch(path::isInside))
            .toList();
  }

  public List<StoredPath> paths() {
    return paths;
  }

  /** Rewrites expressions over the table's columns as ones over these paths in some order. */
  public List<Expression> rewrite(List<Expression> expressions, List<StoredPath> layout) {
    Map<StoredPath, Integer> positions = new HashMap<>();
    for (int i = 0; i < layout.size(); i++) {
      positions.putIfAbsent(layout.get(i), i);
    }
    return expressions.stream().map(expression -> rewrite(expression, positions)).toList();
  }

  private Expression rewrite(Expression expression, Map<StoredPath, Integer> positions) {
    StoredPath path = StoredPath.of(expression, schema);
    int position = path == null ? -1 : positions.getOrDefault(path, -1);
    if (path != null && position >= 0) {
      return new ColumnRef(position, path.type(), String.join(".", path.names()));
    }
    return expression instanceof Call call
        ? call.withArguments(
            call.arguments().stream().map(argument -> rewrite(argument, positions)).toList())
        : expression;
  }

  private void collect(Expression expression, Set<StoredPath> wanted) {
    StoredPath path = StoredPath.of(expression, schema);
    if (path != null) {
      wanted.add(path);
    } else if (expression instanceof Call call) {
      call.arguments().forEach(argument -> collect(argument, wanted));
    }
  }
}
