package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.LockingQuery;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.isolation.LockMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Validates {@code FOR UPDATE} and its like, and builds the end of a query that has them. */
final class LockValidator {
  private LockValidator() {}

  static QueryException refusal(LockMode mode, String place) {
    return SqlState.NOT_SUPPORTED.error(mode + " is not allowed " + place);
  }

  /** As {@link OrderClause#apply}, over rows that have the columns of a FROM clause. */
  static ValidatedQuery apply(
      OrderClause order,
      List<LockingQuery.Clause> clauses,
      FromItem from,
      List<Field> outputs,
      List<SelectCalls.Key> keys,
      StatementContext statement) {
    LockedKeys locked = LockedKeys.append(from.node(), modes(clauses, from), statement.tables);
    List<Field> all = new ArrayList<>(outputs);
    List<ColumnRef> columns = Algebra.columns(locked.node());
    for (ColumnRef key : columns.subList(Algebra.width(from.node()), columns.size())) {
      all.add(new Field(key.name(), key));
    }
    Step.Lock lock = new Step.Lock(locked.tables(), outputs.size());
    if (lock.skips() && order.withTies()) {
      throw SqlState.SYNTAX_ERROR.error("SKIP LOCKED and WITH TIES cannot be used together");
    }
    // Skipped rows do not count towards the limit.
    ValidatedQuery ordered =
        (lock.skips() ? OrderClause.NONE : order).apply(locked.node(), all, keys, null);
    return (lock.skips() ? order : OrderClause.NONE)
        .apply(
            Algebra.appending(lock, List.of(ordered.node()), List.of()),
            ordered.fields().subList(0, outputs.size()),
            List.of(),
            null);
  }

  /** Returns for each column how its rows are locked, or null. */
  private static List<@Nullable LockMode> modes(List<LockingQuery.Clause> clauses, FromItem from) {
    List<@Nullable LockMode> modes =
        new ArrayList<>(Collections.nCopies(Algebra.width(from.node()), null));
    for (LockingQuery.Clause clause : clauses) {
      BitSet columns = new BitSet();
      columns.set(0, modes.size(), clause.tables().isEmpty());
      for (String name : clause.tables()) {
        List<Scope.Source> sources = from.scope().sources(List.of(name));
        if (sources.isEmpty()) {
          throw SqlState.NO_SUCH_TABLE.error(
              clause.mode() + " names " + SqlText.name(name) + ", which is not in FROM");
        }
        for (Scope.Source source : sources) {
          source.fields().forEach(field -> columns.or(Expressions.columns(field.value())));
        }
      }
      for (int column : columns.stream().toArray()) {
        LockMode earlier = modes.get(column);
        modes.set(column, earlier == null ? clause.mode() : earlier.and(clause.mode()));
      }
    }
    return modes;
  }
}
