package io.lancejdbc.session;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.table.Table;

/** Stands in for the one table of a plan that has no search. */
public record OneTable(Table table, @Override PushdownMode pushdown) implements TableResolver {
  @Override
  public Table relation(TableReference reference) {
    return table;
  }

  @Override
  public Cancellation cancellation() {
    return new Cancellation();
  }

  @Override
  public boolean exactSearch() {
    return true;
  }

  @Override
  public void warn(String message) {
    throw new IllegalStateException("Only a search warns, and the plan has none: " + message);
  }
}
