package io.lancejdbc.session;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.TableSnapshot;

/** Stands in for the one table of a plan that has no search. */
public record OneTable(TableSnapshot table, @Override PushdownMode pushdown)
    implements TableResolver {
  @Override
  public TableSnapshot resolve(TableReference reference) {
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
