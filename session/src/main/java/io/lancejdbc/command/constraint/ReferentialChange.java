package io.lancejdbc.command.constraint;

import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint.Action;
import io.lancejdbc.storage.table.ForeignKeys.Link;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Adds one statement's changes to its transaction, with all that foreign keys make of them. The
 * actions run level by level, and what is left is checked when they have ended.
 */
public final class ReferentialChange implements AutoCloseable {
  private final ChangeBuffer transaction;
  private final ExecutionContext execution;
  private final TransactionLinks links;
  private final Deque<ChangedKeys.Removal> actions = new ArrayDeque<>();

  /** By the id of their foreign key, in the order in which those were met. */
  private final Map<String, SuspectKeys> suspects = new LinkedHashMap<>();

  /** How many rows each foreign key has updated. */
  private final Map<String, Long> updated = new HashMap<>();

  private ReferentialChange(CommandContext context, ExecutionContext execution) {
    this.transaction = Objects.requireNonNull(context.transaction());
    this.execution = execution;
    this.links = new TransactionLinks(context, transaction, execution.settings());
  }

  /** Does {@link ChangeBuffer#add}. After a failure the caller must undo the statement. */
  public static void apply(
      Table table, RowChanges changes, CommandContext context, ExecutionContext execution) {
    try (ReferentialChange statement = new ReferentialChange(context, execution)) {
      statement.add(table, changes);
      statement.finish();
    }
  }

  private void add(Table table, RowChanges changes) {
    List<Link> parents = links.of(table, key -> changes.maySet(table, key));
    List<Link> children = links.to(table, key -> changes.mayRemove(table, key));
    try (ChangedKeys keys = new ChangedKeys(table, parents, children, execution)) {
      transaction.add(
          table,
          changes.with(Streams.map(changes.rows(), execution.cancellation(), keys::note)),
          execution);
      keys.handOver(
          (link, needed) -> suspectsOf(link).needed().addAll(needed.rows(), execution),
          actions::add);
    }
  }

  private SuspectKeys suspectsOf(Link link) {
    return suspects.computeIfAbsent(
        link.key().id(), id -> new SuspectKeys(link, execution.settings()));
  }

  private void finish() {
    while (!actions.isEmpty()) {
      try (ChangedKeys.Removal removal = actions.remove()) {
        act(removal);
      }
    }
    for (SuspectKeys keys : suspects.values()) {
      if (!transaction.deferrals().defers(keys.link().key())) {
        keys.check(links.current(keys.link()), execution);
      }
      links.checkAtCommit(keys, execution);
    }
  }

  private void act(ChangedKeys.Removal removal) {
    Link link = links.current(removal.link());
    LinkKeys sides = new LinkKeys(link);
    Action action = removal.action();
    suspectsOf(link).add(removal, execution);
    if (action == Action.RESTRICT) {
      String kept = sides.firstChild(removal.keys(), execution);
      if (kept != null) {
        throw sides.stillReferenced(kept);
      }
    } else if (action.changesRows()) {
      changeChildren(link, removal);
    }
  }

  private void changeChildren(Link link, ChangedKeys.Removal removal) {
    RowChanges changes = new ChildChanges(link, execution).of(removal);
    try (Operator rows = changes.rows()) {
      Batch first = rows.next();
      if (first == null) {
        return;
      }
      // Not even a batch may commit a parent's change without its children's.
      transaction.checkJoins(link.child().location(), execution);
      Operator all = Streams.concat(List.of(Streams.of(List.of(first)), rows));
      add(
          link.child(),
          changes.with(
              Streams.map(all, execution.cancellation(), batch -> count(link, changes, batch))));
    }
  }

  /** Updates may go round a cycle of keys for ever, each undoing the one before. */
  private Batch count(Link link, RowChanges changes, Batch rows) {
    if (changes.assigned() != null
        && updated.merge(link.key().id(), (long) rows.size(), Long::sum)
            > (link.child().base().rowCount() + link.child().rowCount())
                * (link.key().columns().size() + 1)) {
      throw SqlState.TRIGGERED_CHANGE.error(
          "Foreign key "
              + SqlText.quotedName(link.key().name())
              + " would change the same rows of table "
              + link.child().location()
              + " again and again");
    }
    return rows;
  }

  @Override
  public void close() {
    actions.forEach(ChangedKeys.Removal::close);
    suspects.values().forEach(SuspectKeys::close);
  }
}
