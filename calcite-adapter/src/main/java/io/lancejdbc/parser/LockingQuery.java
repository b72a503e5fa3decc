package io.lancejdbc.parser;

import io.lancejdbc.storage.isolation.LockMode;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A query with {@code FOR UPDATE} or its like, beside any ORDER BY and LIMIT. */
public final class LockingQuery extends SqlOrderBy {
  private final List<Clause> clauses;

  /**
   * One locking clause.
   *
   * @param tables the names after OF; none for all items of FROM
   */
  public record Clause(LockMode mode, List<String> tables) {}

  public LockingQuery(
      SqlParserPos position,
      SqlNode query,
      SqlNodeList order,
      @Nullable SqlNode offset,
      @Nullable SqlNode fetch,
      List<Clause> clauses) {
    super(position, query, order, offset, fetch);
    this.clauses = List.copyOf(clauses);
  }

  public List<Clause> clauses() {
    return clauses;
  }
}
