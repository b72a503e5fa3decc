package io.lancejdbc.engine.join;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;

/** What one run of a subquery found. Any number of threads may use it. */
interface SubqueryResult {
  /** Returns the subquery's value for each row of the operands that it is compared with, if any. */
  HeapColumn apply(Batch operands);

  long estimatedBytes();
}
