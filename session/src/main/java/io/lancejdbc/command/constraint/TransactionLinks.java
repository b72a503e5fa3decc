package io.lancejdbc.command.constraint;

import com.google.common.collect.Iterables;
import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.ForeignKeys.Link;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The foreign keys that a statement meets, between tables as its transaction has them. */
final class TransactionLinks {
  private final CommandContext context;
  private final ChangeBuffer transaction;
  private final ExecutionSettings settings;
  private final ForeignKeys foreignKeys;

  /**
   * Requires that a foreign key which bound nobody, perhaps as it was being made, still does not.
   */
  private record LapseCheck(String id, Runnable test) implements Runnable {
    @Override
    public void run() {
      test.run();
    }
  }

  TransactionLinks(CommandContext context, ChangeBuffer transaction, ExecutionSettings settings) {
    this.context = context;
    this.transaction = transaction;
    this.settings = settings;
    this.foreignKeys =
        new ForeignKeys(new CatalogTables(context.catalog(), context.localObjects(), this::open));
  }

  private Table open(TableLocation table) {
    return context.tables().resolve(new TableReference.Direct(table));
  }

  /** Returns a table's foreign keys whose columns pass a test. */
  List<Link> of(Table child, Predicate<List<String>> columns) {
    List<Link> links = new ArrayList<>();
    for (Constraint.ForeignKey key : child.constraints().foreignKeys()) {
      if (columns.test(key.columns())) {
        find(child, key.id(), key.parent(), keys -> keys.toParent(child, key), links::add);
      }
    }
    return links;
  }

  /** Returns the foreign keys that refer to columns of a table which pass a test. */
  List<Link> to(Table parent, Predicate<List<String>> columns) {
    List<Link> links = new ArrayList<>();
    for (Constraint.Referrer half : parent.constraints().referrers()) {
      if (columns.test(half.columns())) {
        find(parent, half.id(), half.child(), keys -> keys.toChild(parent, half), links::add);
      }
    }
    return links;
  }

  private void find(
      Table table,
      String id,
      List<TableName> other,
      Function<ForeignKeys, @Nullable Link> search,
      Consumer<Link> found) {
    if (!other.isEmpty()
        && (table.location().schema().isEmpty()
            || !(context.catalog().isChangeable() || isTemporary(table)))) {
      throw SqlState.NOT_SUPPORTED
          .error("Table " + table.location() + " shares a foreign key with table " + other.get(0))
          .about(table.location().toString())
          .withRemedy("change it by its name, through a connection to its catalog");
    }
    Link link = search.apply(foreignKeys);
    if (link != null) {
      table.base().writer().checkForeignKeys();
      found.accept(link);
    } else if (!isTemporary(table)
        && registered(LapseCheck.class).noneMatch(check -> check.id().equals(id))) {
      TableLocation location = table.location();
      transaction.checkAtCommit(
          new CommitCheck(location, new LapseCheck(id, () -> checkLapsed(location, search))));
    }
  }

  private boolean isTemporary(Table table) {
    return context.localObjects().isTemporary(table.location());
  }

  private void checkLapsed(TableLocation table, Function<ForeignKeys, @Nullable Link> search) {
    Cancellation signal = new Cancellation();
    List<Table> opened = new ArrayList<>();
    Function<TableLocation, Table> latest =
        location -> {
          opened.add(context.opener().open(location, signal));
          return Iterables.getLast(opened);
        };
    try {
      Catalog catalog = context.catalog().cancelledBy(signal);
      if (search.apply(new ForeignKeys(new CatalogTables(catalog, context.localObjects(), latest)))
          != null) {
        throw Conflicts.conflict(table, "added a foreign key");
      }
    } finally {
      opened.forEach(Table::close);
    }
  }

  private <T> Stream<T> registered(Class<T> type) {
    return transaction.checks().stream()
        .map(CommitCheck::test)
        .filter(type::isInstance)
        .map(type::cast);
  }

  /** Returns a link between its tables with all changes so far. */
  Link current(Link link) {
    return current(link, transaction);
  }

  static Link current(Link link, ChangeBuffer transaction) {
    return new Link(
        transaction.current(link.child()),
        link.key(),
        transaction.current(link.parent()),
        link.parentColumns());
  }

  /** Leaves keys to be checked again at the commit. Nobody else changes a temporary table. */
  void checkAtCommit(SuspectKeys keys, ExecutionContext execution) {
    Link link = keys.link();
    if (isTemporary(link.child()) && !transaction.deferrals().defers(link.key())) {
      return;
    }
    ForeignKeyCheck check =
        registered(ForeignKeyCheck.class)
            .filter(each -> each.link().key().id().equals(link.key().id()))
            .filter(
                each -> each.link().child().location().uri().equals(link.child().location().uri()))
            .findFirst()
            .orElse(null);
    if (check == null) {
      check = new ForeignKeyCheck(link, transaction, context.opener(), settings);
      transaction.afterRelease(check::close);
      transaction.checkAtCommit(new CommitCheck(link.parent().location(), check));
    }
    check.add(keys, execution);
  }
}
