package io.lancejdbc.storage;

import io.lancejdbc.engine.expr.Expression;
import java.util.List;

/** Validates the SQL text that a table's definition holds. It is a service of an execution. */
public interface TableExpressions {
  /** Returns an expression whose column references count through the given columns. */
  Expression over(String text, List<TableColumn> columns);
}
