package io.lancejdbc.hibernate;

import jakarta.persistence.Timeout;
import java.util.LinkedHashSet;
import java.util.Set;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.RowLockStrategy;
import org.hibernate.spi.NavigablePath;
import org.hibernate.sql.ast.SqlAstJoinType;
import org.hibernate.sql.ast.internal.PessimisticLockKind;
import org.hibernate.sql.ast.internal.StandardLockingClauseStrategy;
import org.hibernate.sql.ast.spi.SqlAppender;
import org.hibernate.sql.ast.tree.from.TableGroup;
import org.hibernate.sql.ast.tree.from.TableGroupJoin;
import org.hibernate.sql.ast.tree.from.TableReferenceJoin;
import org.hibernate.sql.ast.tree.from.UnionTableReference;

/**
 * Locks an entity in the query that reads it, also beside left joins. Hibernate would read first
 * and lock afterwards, which in a snapshot fails whenever the lock's last holder changed the row.
 */
final class LockClause extends StandardLockingClauseStrategy {
  private final Dialect dialect;
  private final PessimisticLockKind kind;
  private final Timeout timeout;
  private final Set<String> aliases = new LinkedHashSet<>();

  /** Whether every row of the result has a row of each table that is to be locked. */
  private boolean locksOnlyRoots = true;

  private boolean locksUnion;

  @SuppressWarnings("removal")
  LockClause(
      Dialect dialect,
      PessimisticLockKind kind,
      org.hibernate.LockOptions options,
      Set<NavigablePath> roots) {
    super(dialect, kind, RowLockStrategy.TABLE, options, roots);
    this.dialect = dialect;
    this.kind = kind;
    this.timeout = options.getTimeout();
  }

  /** Leaves out the tables of subclasses and optional ones, which the entity's own row guards. */
  @Override
  protected void trackRoot(TableGroup root) {
    super.trackRoot(root);
    locksUnion |= root.getPrimaryTableReference() instanceof UnionTableReference;
    aliases.add(root.getPrimaryTableReference().getIdentificationVariable());
    for (TableReferenceJoin join : root.getTableReferenceJoins()) {
      if (join.getJoinType() == SqlAstJoinType.INNER) {
        aliases.add(join.getJoinedTableReference().getIdentificationVariable());
      }
    }
  }

  @Override
  public boolean registerJoin(TableGroupJoin join) {
    boolean locked = super.registerJoin(join);
    SqlAstJoinType type = join.getJoinType();
    locksOnlyRoots &= !locked && type != SqlAstJoinType.RIGHT && type != SqlAstJoinType.FULL;
    return locked;
  }

  /** True makes Hibernate lock by further queries, one for each table. */
  @Override
  public boolean containsOuterJoins() {
    return locksUnion || (!namesRoots() && super.containsOuterJoins());
  }

  @Override
  protected void renderLockFragment(SqlAppender sql) {
    if (!namesRoots()) {
      super.renderLockFragment(sql);
    } else if (kind == PessimisticLockKind.SHARE) {
      sql.append(dialect.getReadLockString(String.join(",", aliases), timeout));
    } else {
      sql.append(dialect.getWriteLockString(String.join(",", aliases), timeout));
    }
  }

  private boolean namesRoots() {
    return locksOnlyRoots && !aliases.isEmpty();
  }
}
