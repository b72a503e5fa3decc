package io.lancejdbc.session.transaction;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The savepoints of one transaction. A name stands for the latest one that has it. */
public final class Savepoints {
  private final Transaction transaction;
  private final List<Savepoint> stack = new ArrayList<>();
  private int lastId;

  Savepoints(Transaction transaction) {
    this.transaction = transaction;
  }

  public Savepoint set(@Nullable String name, Cancellation cancellation) {
    return transaction.alone(cancellation, () -> push(name));
  }

  /** Undoes all that came after a savepoint, which stays. */
  public void rollbackTo(Savepoint savepoint, Cancellation cancellation) {
    transaction.alone(
        cancellation,
        () -> {
          dropFrom(positionOf(savepoint) + 1);
          transaction.restore(savepoint.mark);
          return savepoint;
        });
  }

  /** Forgets a savepoint and all later ones, and keeps the changes. */
  public synchronized void release(Savepoint savepoint) {
    dropFrom(positionOf(savepoint));
  }

  /** Finds a savepoint by its exact name, or else in any case. */
  public synchronized Savepoint named(String name) {
    List<Savepoint> latestFirst = Lists.reverse(stack);
    return latestFirst.stream()
        .filter(each -> name.equals(each.name()))
        .findFirst()
        .or(
            () ->
                latestFirst.stream().filter(each -> name.equalsIgnoreCase(each.name())).findFirst())
        .orElseThrow(() -> missing(SqlText.name(name)));
  }

  synchronized boolean isEmpty() {
    return stack.isEmpty();
  }

  private synchronized Savepoint push(@Nullable String name) {
    Savepoint savepoint = new Savepoint(++lastId, name, transaction.mark());
    stack.add(savepoint);
    return savepoint;
  }

  private synchronized int positionOf(Savepoint savepoint) {
    int position = stack.lastIndexOf(savepoint);
    if (position < 0) {
      throw missing(savepoint.toString());
    }
    return position;
  }

  private synchronized void dropFrom(int position) {
    stack.subList(position, stack.size()).clear();
  }

  private static QueryException missing(String name) {
    return SqlState.NO_SUCH_SAVEPOINT.error("Savepoint " + name + " does not exist").about(name);
  }
}
