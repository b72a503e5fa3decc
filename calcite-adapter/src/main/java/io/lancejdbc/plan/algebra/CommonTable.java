package io.lancejdbc.plan.algebra;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;

/** A WITH query that reads no outer row, and the count of the places that name it. */
public final class CommonTable {
  private final RelNode query;
  private int references;

  public CommonTable(RelNode query) {
    this.query = query;
  }

  public RelNode query() {
    return query;
  }

  public int references() {
    return references;
  }

  /** Returns a copy with another query and the same readers. */
  public CommonTable with(RelNode rows) {
    CommonTable table = new CommonTable(rows);
    table.references = references;
    return table;
  }

  public void addReference() {
    references++;
  }

  /**
   * Tells whether to compute the rows once for all readers. Reading a table again is cheap, and
   * lets each reader push its own filter.
   */
  public boolean isShared() {
    if (references < 2) {
      return false;
    }
    RelNode source = query;
    while (source instanceof LogicalProject || source instanceof LogicalFilter) {
      source = source.getInput(0);
    }
    return !(Algebra.step(source) instanceof Step.Scan);
  }
}
