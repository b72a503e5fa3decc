package io.lancejdbc.command.constraint;

import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.rows.SourceNode;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.ForeignKeys.Link;
import io.lancejdbc.storage.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a transaction's commit requires for one foreign key: that no other has removed a parent that
 * it relies on, or added a child of one that it removes. Other changes to both tables pass.
 */
final class ForeignKeyCheck implements Runnable, AutoCloseable {
  private final ChangeBuffer transaction;
  private final TableOpener opener;
  private final ExecutionSettings settings;
  private final SuspectKeys keys;

  /** The versions in which the keys were looked for. */
  private final Set<String> parentVersions = new HashSet<>();

  private final Set<String> childVersions = new HashSet<>();
  private Link link;

  ForeignKeyCheck(
      Link link, ChangeBuffer transaction, TableOpener opener, ExecutionSettings settings) {
    this.link = link;
    this.transaction = transaction;
    this.opener = opener;
    this.settings = settings;
    this.keys = new SuspectKeys(link, settings);
  }

  Link link() {
    return link;
  }

  void add(SuspectKeys more, ExecutionContext context) {
    link = more.link();
    keys.addAll(more, context);
    parentVersions.add(identity(link.parent().base()));
    childVersions.add(identity(link.child().base()));
  }

  private static String identity(Table table) {
    return table.version() + " " + table.commitId();
  }

  @Override
  public void run() {
    Link own = TransactionLinks.current(link, transaction);
    try (ExecutionContext context =
        new ExecutionContext(settings, List.of(), new Cancellation(), Map.of())) {
      if (transaction.deferrals().defers(link.key())) {
        checkDeferred(context);
      }
      if (!keys.needed().isEmpty() && own.child() instanceof UncommittedTable) {
        ifChanged(own.parent(), parentVersions, latest -> checkParents(own, latest, context));
      }
      if (!keys.removed().isEmpty()) {
        ifChanged(own.child(), childVersions, latest -> checkChildren(own, latest, context));
      }
    }
  }

  /** Checks what the statements have left unchecked, in the tables as the transaction has them. */
  void checkDeferred(ExecutionContext context) {
    Link own = TransactionLinks.current(link, transaction);
    keys.check(own, context);
    parentVersions.add(identity(own.parent().base()));
    childVersions.add(identity(own.child().base()));
  }

  private void ifChanged(Table table, Set<String> seen, Consumer<Table> check) {
    try (Table latest = opener.open(table.location(), new Cancellation())) {
      if (!seen.equals(Set.of(identity(latest)))) {
        check.accept(latest);
      }
    } catch (QueryException e) {
      // The key has gone with a dropped table.
      if (e.state() != SqlState.NO_SUCH_TABLE) {
        throw e;
      }
    }
  }

  private void checkParents(Link own, Table latest, ExecutionContext context) {
    Constraint.Referrer half = ForeignKeys.referrer(latest, link.key().id());
    if (half == null) {
      return;
    }
    Table inserted = own.child().onlyInserted();
    LinkKeys stored = new LinkKeys(new Link(inserted, own.key(), latest, half.columns()));
    try (KeySet lost = stored.withoutParent(keys.needed(), context)) {
      String key =
          own.parent() instanceof UncommittedTable
              ? new LinkKeys(
                      new Link(
                          inserted, own.key(), own.parent().onlyInserted(), own.parentColumns()))
                  .firstOrphan(lost, context)
              : stored.firstChild(lost, context);
      if (key != null) {
        throw Conflicts.conflict(
            inserted.location(), "removed the row of table " + latest.location() + " for " + key);
      }
    }
  }

  /**
   * Rows may have moved, so they are counted. The children that the transaction deletes or updates
   * are all still there, or else its own commit will fail.
   */
  private void checkChildren(Link own, Table latest, ExecutionContext context) {
    Constraint.ForeignKey half = ForeignKeys.key(latest, link.key().id());
    if (half == null) {
      return;
    }
    try (KeySet gone = new LinkKeys(own).withoutParent(keys.removed(), context)) {
      long found = count(gone, latest, half, context);
      if (found > 0
          && found
              > count(gone, own.child().base(), own.key(), context)
                  - count(gone, own.child(), own.key(), context)) {
        throw Conflicts.conflict(
            own.parent().location(),
            "added a row to table " + latest.location() + " that refers to a key which it loses");
      }
    }
  }

  private static long count(
      KeySet keys, Table child, Constraint.ForeignKey key, ExecutionContext context) {
    RowKey columns = RowKey.of(child.columns(), key.columns());
    return SourceNode.count(keys.rowsIn(child, columns, List.of(), context).open(context));
  }

  @Override
  public void close() {
    keys.close();
  }
}
