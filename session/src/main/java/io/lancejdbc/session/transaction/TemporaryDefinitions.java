package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a transaction as it was if a statement fails to redefine a temporary table. The statement
 * must see the table's uncommitted rows as stored ones, so it gets a copy in which they are.
 */
public final class TemporaryDefinitions {
  private final LocalObjects locals;
  private final Transaction transaction;
  private final List<Move> moves = new ArrayList<>();

  private record Move(TableLocation original, TableLocation copy) {}

  public TemporaryDefinitions(LocalObjects locals, Transaction transaction) {
    this.locals = locals;
    this.transaction = transaction;
  }

  /**
   * Points a table's name at a dataset that has all the rows which the transaction sees, and
   * returns that.
   */
  public TableLocation prepare(TableLocation table, TableOpener opener, ExecutionContext context) {
    for (Move move : moves) {
      if (move.original().equals(table) || move.copy().equals(table)) {
        return move.copy();
      }
    }
    UncommittedTable changed = transaction.changesTo(table);
    if (changed == null) {
      transaction.pins().forget(table);
      moves.add(new Move(table, table));
      return table;
    }
    TableLocation copy = locals.newLocation(table.name(), context.settings().tempDirectory());
    moves.add(new Move(table, copy));
    opener.copyTemporary(changed, copy, context);
    locals.move(table, copy);
    return copy;
  }

  /** Keeps or discards the copies, and forgets the changes to dropped tables. */
  public void finish(boolean succeeded) {
    for (Move move : moves) {
      transaction.pins().forget(move.copy());
      if (!succeeded) {
        locals.move(move.copy(), move.original());
      }
      // An open result may still read the dataset that is being abandoned.
      transaction.afterRelease(() -> locals.discard(succeeded ? move.original() : move.copy()));
    }
    for (Table table : transaction.changes().keySet()) {
      if (locals.isAbandoned(table.location())) {
        transaction.forget(table);
      }
    }
  }
}
