package io.lancejdbc.command.change;

import io.lancejdbc.command.constraint.ConstraintTexts;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.ConflictTarget;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the text of a change tells about its effect on keys. */
public record ChangeShape(ChangeSyntax syntax) {
  public static ChangeShape of(SqlStatement.Change change) {
    return new ChangeShape(change.syntax());
  }

  /** Describes the rows that the change's plan gives. */
  public RowChanges changes(Operator rows, Relation table) {
    List<String> unique =
        Constraints.listOf(table).stream()
            .filter(Constraint::isUnique)
            .flatMap(key -> key.columns().stream())
            .toList();
    return new RowChanges(rows, kind(), setsAny(unique), findsAbsent(table), assigned(table));
  }

  private RowChanges.Kind kind() {
    if (syntax instanceof ChangeSyntax.Insert insert) {
      ChangeSyntax.OnConflict clause = insert.onConflict();
      return clause != null && clause.updates() ? RowChanges.Kind.ANY : RowChanges.Kind.INSERT;
    }
    return isDelete() ? RowChanges.Kind.DELETE : RowChanges.Kind.ANY;
  }

  /** Opens the change's plan, and does {@code DO NOTHING} where that has no single key. */
  public Operator open(QueryPlan plan, Table table, ExecutionContext context) {
    ConflictTarget target = conflictTarget(table);
    Operator rows = plan.root().open(context);
    return target != null && target.columns().isEmpty() && kind() == RowChanges.Kind.INSERT
        ? new FreshRows(rows, table, target.keys(), context)
        : rows;
  }

  /** Returns null without {@code ON CONFLICT}. */
  public @Nullable ConflictTarget conflictTarget(Relation table) {
    ChangeSyntax.OnConflict clause = onConflict();
    return clause == null ? null : ConflictTarget.of(clause, table, ConstraintTexts.INSTANCE);
  }

  /**
   * Tells whether foreign keys make such statements, unless they only append, depend on their
   * order.
   */
  public boolean dependsOnOrder(Relation table) {
    RowChanges changes = changes(Streams.of(List.of()), table);
    Constraints all = table.constraints();
    boolean removes =
        all.referrers().stream().anyMatch(half -> changes.mayRemove(table, half.columns()));
    return all.foreignKeys().stream()
        .anyMatch(
            key ->
                key.parent().isEmpty()
                    ? removes || conflictTarget(table) != null
                    : removes && isDelete() && key.onDelete().changesRows());
  }

  /** Returns the positions of the columns that an UPDATE may set; null for another change. */
  @Nullable List<Integer> assigned(Relation table) {
    if (!(syntax instanceof ChangeSyntax.Update update)) {
      return null;
    }
    List<String> columns = table.columns().stream().map(TableColumn::name).toList();
    return named(update.assignments(), columns).map(columns::indexOf).distinct().sorted().toList();
  }

  boolean isDelete() {
    return syntax instanceof ChangeSyntax.Delete;
  }

  boolean isUpdate() {
    return syntax instanceof ChangeSyntax.Update;
  }

  /** Tells whether it only adds rows, whatever the table holds. */
  public boolean onlyAppends() {
    return syntax instanceof ChangeSyntax.Insert insert && insert.onConflict() == null;
  }

  /** Tells whether it changes every row that its WHERE or its conflict key matches. */
  public boolean changesEveryMatch() {
    if (syntax instanceof ChangeSyntax.Insert insert) {
      ChangeSyntax.OnConflict clause = insert.onConflict();
      return clause != null && !clause.assignments().isEmpty() && clause.where() == null;
    }
    return !(syntax instanceof ChangeSyntax.Merge);
  }

  /** Tells whether it is an upsert whose conflict key is the table's only unique one. */
  public boolean upsertsByOnlyKey(Relation table) {
    ConflictTarget target = conflictTarget(table);
    return target != null
        && target.keys().size() == 1
        && Constraints.listOf(table).stream().filter(Constraint::isUnique).count() == 1;
  }

  /** Returns the unique keys that an UPDATE or upsert may change in a row which it finds. */
  public List<Constraint> reassignedKeys(Relation table) {
    ChangeSyntax.OnConflict clause = onConflict();
    ConflictTarget target = conflictTarget(table);
    Predicate<Constraint> reassigned =
        clause == null || target == null
            ? key -> isUpdate() && setsAny(key.columns())
            : key ->
                clause.replaces()
                    ? !target.keys().contains(key)
                    : assignsAny(clause.assignments(), key.columns());
    return Constraints.listOf(table).stream()
        .filter(Constraint::isUnique)
        .filter(reassigned)
        .toList();
  }

  private ChangeSyntax.@Nullable OnConflict onConflict() {
    return syntax instanceof ChangeSyntax.Insert insert ? insert.onConflict() : null;
  }

  /** Tells whether it may give a value to one of some columns. */
  boolean setsAny(List<String> columns) {
    if (syntax instanceof ChangeSyntax.Update update) {
      return assignsAny(update.assignments(), columns);
    }
    if (syntax instanceof ChangeSyntax.Merge merge) {
      return inserts(merge)
          || merge.clauses().stream()
              .anyMatch(clause -> clause.star() || assignsAny(clause.assignments(), columns));
    }
    return syntax instanceof ChangeSyntax.Insert;
  }

  /** Tells whether it inserts rows for which a search by other columns than a unique key failed. */
  private boolean findsAbsent(Relation table) {
    ConflictTarget target = conflictTarget(table);
    return target != null
        ? target.keys().isEmpty()
        : syntax instanceof ChangeSyntax.Merge merge && inserts(merge);
  }

  private static boolean inserts(ChangeSyntax.Merge merge) {
    return merge.clauses().stream()
        .anyMatch(clause -> clause.action() == ChangeSyntax.Action.INSERT);
  }

  private static boolean assignsAny(
      List<ChangeSyntax.Assignment> assignments, List<String> columns) {
    return named(assignments, columns).findAny().isPresent();
  }

  /** Any part of a dotted name may be the column's. */
  private static Stream<String> named(
      List<ChangeSyntax.Assignment> assignments, List<String> columns) {
    List<String> indexed = Names.indexed(columns);
    return assignments.stream()
        .flatMap(assignment -> assignment.column().stream())
        .flatMap(name -> Names.matching(name, indexed, column -> column).stream());
  }
}
