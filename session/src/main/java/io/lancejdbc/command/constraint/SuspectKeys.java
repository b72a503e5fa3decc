package io.lancejdbc.command.constraint;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.table.ForeignKeys.Link;

/**
 * The keys by which some changes may have broken a foreign key. They are checked against the rows
 * as they are by then, so a key of a change that was undone does no harm.
 */
final class SuspectKeys implements AutoCloseable {
  private final Link link;
  private final KeySet needed;
  private final KeySet removed;

  /** Whether an action may have left children of a removed key. */
  private boolean leftChildren;

  SuspectKeys(Link link, ExecutionSettings settings) {
    this.link = link;
    this.needed = new KeySet(new LinkKeys(link).inChild().types(), settings);
    this.removed = new KeySet(new LinkKeys(link).inParent().types(), settings);
  }

  Link link() {
    return link;
  }

  /** Returns the keys that the child's rows have come to refer to. */
  KeySet needed() {
    return needed;
  }

  /** Returns the keys that the parent's rows have lost. */
  KeySet removed() {
    return removed;
  }

  void add(ChangedKeys.Removal removal, ExecutionContext context) {
    removed.addAll(removal.oldKeys(), context);
    leftChildren |=
        removal.action() == Constraint.Action.NO_ACTION
            || removal.action() == Constraint.Action.SET_DEFAULT;
  }

  void addAll(SuspectKeys other, ExecutionContext context) {
    needed.addAll(other.needed.rows(), context);
    removed.addAll(other.removed.rows(), context);
    leftChildren |= other.leftChildren;
  }

  /** Fails if a row of a link's child has one of the keys, and its parent has not. */
  void check(Link current, ExecutionContext context) {
    LinkKeys sides = new LinkKeys(current);
    String orphan = sides.firstOrphan(needed, context);
    if (orphan != null) {
      throw sides.noParent(orphan);
    }
    orphan = leftChildren ? sides.firstOrphan(removed, context) : null;
    if (orphan != null) {
      throw sides.stillReferenced(orphan);
    }
  }

  @Override
  public void close() {
    needed.close();
    removed.close();
  }
}
