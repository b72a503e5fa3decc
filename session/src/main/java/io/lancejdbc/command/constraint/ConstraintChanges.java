package io.lancejdbc.command.constraint;

import com.google.common.collect.Lists;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.ConstraintStore;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.ForeignKeys.Link;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableLocks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Adds, drops and renames constraints. A foreign key binds from the commit of its second half to
 * the removal of its first, so a failure between two commits leaves a half that binds nobody.
 */
public final class ConstraintChanges {
  private final CommandContext context;
  private final CatalogTables tables;
  private final ForeignKeys foreignKeys;

  /** The tidying that waits for {@link #inOneCommit} to succeed; null outside it. */
  private @Nullable List<Runnable> putOff;

  public ConstraintChanges(CommandContext context) {
    this.context = context;
    this.tables = new CatalogTables(context.catalog(), context.localObjects(), context::latest);
    this.foreignKeys = new ForeignKeys(tables);
  }

  /** Returns the foreign keys of the latest versions. */
  public ForeignKeys foreignKeys() {
    return foreignKeys;
  }

  /** Opens a table again, to see the commits since. */
  public Table latest(Table table) {
    return context.latest(table.location());
  }

  /**
   * Makes some changes to a table all or none. Its foreign keys stay whole until they are made.
   *
   * @param added the foreign keys among the changes
   */
  public void inOneCommit(Table table, List<ConstraintSyntax.ForeignKey> added, Runnable changes) {
    Runnable attempt = () -> context.inOneCommit(latest(table), changes);
    List<Runnable> tidying = new ArrayList<>();
    putOff = tidying;
    try {
      if (!added.isEmpty()) {
        excludingReferences(table, added, attempt);
      } else {
        // Any other commit would make it start again.
        TableLocks.alone(
            table.location(),
            context.tables().cancellation(),
            () -> {
              attempt.run();
              return true;
            });
      }
    } finally {
      putOff = null;
    }
    tidying.forEach(Runnable::run);
  }

  /**
   * Creates or replaces a table with some constraints.
   *
   * @param plain the definition without them, and without a primary key
   * @param write commits the table, and returns its number of rows; none, if it has a foreign key
   */
  public long create(
      TableName name,
      TableDefinition plain,
      List<ConstraintSyntax> written,
      @Nullable Table replaced,
      ToLongFunction<TableDefinition> write) {
    NewConstraints made = new NewConstraints(name, plain, written, this);
    List<Link> old = replaced == null ? List.of() : linksWithOthers(replaced);
    long rows = registered(made.parents(), () -> write.applyAsLong(made.definition()));
    if (replaced != null) {
      old.forEach(link -> unlink(other(link, replaced), link.key().id()));
    }
    return rows;
  }

  /**
   * Adds a constraint, which the present rows must meet.
   *
   * @param notValid whether a check or a foreign key binds only later changes
   */
  public void add(Table table, ConstraintSyntax written, boolean notValid) {
    ConstraintResolver resolver = resolver(withoutLapsed(table));
    ExecutionContext execution = context.newExecution();
    if (written instanceof ConstraintSyntax.ForeignKey key) {
      excludingReferences(table, List.of(key), () -> addForeignKey(table, key, notValid, resolver));
      return;
    }
    Constraint constraint = resolver.resolve(written);
    boolean checked = !(written instanceof ConstraintSyntax.Check && notValid);
    store(table)
        .add(
            constraint,
            null,
            (some, version) -> {
              if (checked) {
                PresentRows.check(constraint, some, version, execution);
              }
            });
  }

  /** Keeps parents from losing rows between the check of some new keys and their commit. */
  private void excludingReferences(
      Table table, List<ConstraintSyntax.ForeignKey> keys, Runnable work) {
    List<TableLocation> tables = new ArrayList<>(List.of(table.location()));
    keys.forEach(key -> tables.add(context.tables().relation(key.parent()).location()));
    context.excludingReferences(
        tables,
        () -> {
          work.run();
          return true;
        });
  }

  private void addForeignKey(
      Table table,
      ConstraintSyntax.ForeignKey written,
      boolean notValid,
      ConstraintResolver resolver) {
    ExecutionContext execution = context.newExecution();
    table.writer().checkForeignKeys();
    Table parent = parentOf(written);
    boolean self = parent.location().uri().equals(table.location().uri());
    ConstraintResolver.Halves halves =
        resolver.resolve(written, nameOf(parent), self ? null : parent);
    List<String> referenced = halves.referrer().columns();
    // Others may have removed parents of any row, and not just of those that they added.
    Consumer<Table> check =
        child -> {
          if (!notValid) {
            Table now = self ? child : latest(parent);
            PresentRows.check(new Link(child, halves.key(), now, referenced), execution);
          }
        };
    registered(
        self ? List.of() : List.of(new NewConstraints.Parent(parent, halves.referrer())),
        () -> {
          Table child = latest(table);
          check.accept(child);
          store(child)
              .add(
                  halves.key(),
                  self ? halves.referrer() : null,
                  (some, version) -> {
                    if (version.version() != child.version()) {
                      check.accept(self ? version : some);
                    }
                  });
          return 0;
        });
  }

  /** Gives parents their halves, and takes those back unless the children's may follow. */
  private long registered(List<NewConstraints.Parent> parents, LongSupplier commitChild) {
    List<NewConstraints.Parent> done = new ArrayList<>();
    try {
      for (NewConstraints.Parent parent : parents) {
        parent.table().writer().checkForeignKeys();
        Constraint.Referrer half = parent.referrer();
        store(parent.table())
            .edit(
                old -> {
                  List<Constraint> keys =
                      old.withPrimaryKey(
                          parent.table().location().name(), parent.table().primaryKey());
                  if (ForeignKeys.keyOn(keys, half.columns()) == null) {
                    throw Conflicts.changed(parent.table().location());
                  }
                  return old.plus(half);
                });
        done.add(parent);
      }
      return commitChild.getAsLong();
    } catch (QueryException e) {
      if (e.state() != SqlState.COMMIT_OUTCOME_UNKNOWN) {
        done.forEach(
            parent ->
                tidy(parent.table(), old -> old.withoutLinks(List.of(parent.referrer().id()))));
      }
      throw e;
    }
  }

  /**
   * Checks the present rows against a check or a foreign key, which may have been added without
   * that.
   */
  public void validate(Table table, Constraint constraint) {
    Link link =
        constraint instanceof Constraint.ForeignKey key ? foreignKeys.toParent(table, key) : null;
    if (link != null) {
      PresentRows.check(link, context.newExecution());
    } else if (constraint instanceof Constraint.Check) {
      PresentRows.check(constraint, table, table, context.newExecution());
    } else {
      throw SqlState.WRONG_OBJECT_TYPE.error(
          SqlText.name(constraint.name()) + " is neither a check nor a foreign key");
    }
  }

  /**
   * Drops a constraint or a declared index.
   *
   * @param cascade whether the foreign keys that need it go too
   */
  public void drop(Table table, Constraint constraint, boolean cascade) {
    if (constraint instanceof Constraint.ForeignKey key) {
      Link link = foreignKeys.toParent(table, key);
      store(table).edit(old -> old.withoutLinks(List.of(key.id())));
      if (link != null && !link.isSelfReference()) {
        unlink(link.parent(), key.id());
      }
      return;
    }
    List<Constraint> rest = new ArrayList<>(Constraints.listOf(table));
    rest.remove(constraint);
    dropReferences(
        table,
        link -> ForeignKeys.keyOn(rest, link.parentColumns()) == null,
        "constraint " + SqlText.name(constraint.name()),
        cascade);
    Table current = latest(table);
    if (constraint instanceof Constraint.PrimaryKey) {
      store(current).dropPrimaryKey();
    } else {
      store(current).edit(old -> old.without(each -> each.name().equals(constraint.name())));
    }
  }

  /** Gives a constraint or a declared index another name. */
  public void rename(Table table, Constraint constraint, String newName) {
    if (!constraint.name().equalsIgnoreCase(newName)) {
      resolver(table).checkFree(newName, constraint.isUnique());
    }
    Constraint renamed = constraint.named(newName);
    store(table)
        .edit(
            old ->
                constraint instanceof Constraint.PrimaryKey
                    ? old.withKeyName(renamed)
                    : new Constraints(
                        Lists.transform(
                            old.declared(), each -> each.equals(constraint) ? renamed : each),
                        old.referrers()));
  }

  /** Refuses the drop of a column that foreign keys refer to, or else drops those. */
  public void beforeDropOf(Table table, String column, boolean cascade) {
    dropReferences(
        table,
        link ->
            link.parentColumns().contains(column)
                && !(link.isSelfReference() && link.key().columns().contains(column)),
        "column " + SqlText.name(column),
        cascade);
  }

  private void dropReferences(Table table, Predicate<Link> needs, String part, boolean cascade) {
    for (Link link : foreignKeys.to(table).stream().filter(needs).toList()) {
      if (!cascade) {
        throw SqlState.STILL_REFERENCED
            .error(
                "Foreign key "
                    + SqlText.name(link.key().name())
                    + " of table "
                    + link.child().location()
                    + " needs "
                    + part
                    + " of table "
                    + table.location())
            .withRemedy("add CASCADE to drop it too");
      }
      store(latest(table)).edit(old -> old.withoutLinks(List.of(link.key().id())));
      if (!link.isSelfReference()) {
        unlink(link.child(), link.key().id());
      }
    }
  }

  /** Renames a table. Meanwhile the other halves of its foreign keys have both names. */
  public void renameTable(Table table, TableName newName, Runnable rename) {
    Map<String, Table> others = new LinkedHashMap<>();
    for (Link link : linksWithOthers(table)) {
      Table other = context.toRedefine(other(link, table).location());
      List<TableName> both = List.of(nameOf(table), newName);
      store(other).edit(old -> old.pointing(List.of(link.key().id()), both));
      others.put(link.key().id(), other);
    }
    rename.run();
    others.forEach((id, other) -> tidy(other, old -> old.pointing(List.of(id), List.of(newName))));
  }

  /** Drops a table, and then the other halves of its foreign keys. */
  public void dropTable(Table table, Runnable drop) {
    List<Link> links = linksWithOthers(table);
    drop.run();
    links.forEach(link -> unlink(other(link, table), link.key().id()));
  }

  private List<Link> linksWithOthers(Table table) {
    return Stream.concat(foreignKeys.of(table).stream(), foreignKeys.to(table).stream())
        .filter(link -> !link.isSelfReference())
        .toList();
  }

  private static Table other(Link link, Table table) {
    return link.child().equals(table) ? link.parent() : link.child();
  }

  private void unlink(Table table, String id) {
    Runnable step = () -> tidy(table, old -> old.withoutLinks(List.of(id)));
    if (putOff == null) {
      step.run();
    } else {
      putOff.add(step);
    }
  }

  /** Makes an edit that changes no meaning, and so must not fail a statement that took effect. */
  private void tidy(Table table, UnaryOperator<Constraints> edit) {
    try {
      store(latest(table)).edit(edit);
    } catch (QueryException e) {
      LoggerFactory.getLogger(ConstraintChanges.class)
          .debug("Table {} keeps an outdated reference: {}", table.location(), e.toString());
    }
  }

  /** Frees the names of a table's foreign keys that have lapsed. */
  private Table withoutLapsed(Table table) {
    List<String> lapsed =
        table.constraints().foreignKeys().stream()
            .filter(key -> foreignKeys.toParent(table, key) == null)
            .map(Constraint.ForeignKey::id)
            .toList();
    if (lapsed.isEmpty() || tables.nameOf(table.location()) == null) {
      return table;
    }
    store(table).edit(old -> old.withoutLinks(lapsed));
    return latest(table);
  }

  private ConstraintResolver resolver(Table table) {
    TableName name = tables.nameOf(table.location());
    return new ConstraintResolver(
        name != null ? name : new TableName(SchemaPath.ROOT, table.location().name()),
        table.columns(),
        Constraints.listOf(table),
        table.indexes().stream().map(TableIndex::name).collect(Collectors.toSet()));
  }

  /** Tells whether a foreign key of a table that is being created refers to that table. */
  boolean refersTo(TableName table, ConstraintSyntax.ForeignKey key) {
    if (!(key.parent() instanceof TableReference.Named parent)
        || !parent.name().equalsIgnoreCase(table.name())) {
      return false;
    }
    return table.isTemporary()
        ? parent.qualifier().isEmpty() || LocalObject.isTemp(parent.qualifier())
        : context.names().schema(parent.qualifier()).equals(table.schema());
  }

  Table parentOf(ConstraintSyntax.ForeignKey key) {
    if (!(context.tables().relation(key.parent()) instanceof Table parent)) {
      throw SqlState.WRONG_OBJECT_TYPE.error("A foreign key cannot refer to a view");
    }
    return context.toRedefine(parent.location());
  }

  /** Fails for a table that other connections cannot find by a name. */
  TableName nameOf(Table table) {
    TableName name = tables.nameOf(table.location());
    Table found = name == null ? null : tables.find(name);
    if (name == null || found == null || !found.location().uri().equals(table.location().uri())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Table "
              + table.location()
              + " is not in the catalog, as one with a foreign key must be");
    }
    return name;
  }

  private ConstraintStore store(Table table) {
    return table.definitions(context.newExecution()).constraints();
  }
}
