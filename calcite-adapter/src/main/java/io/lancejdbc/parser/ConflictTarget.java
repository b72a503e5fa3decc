package io.lancejdbc.parser;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ON CONFLICT} means for a table.
 *
 * @param columns the one key by which rows are matched; none if there are several, or it has more
 *     than columns
 * @param keys the unique constraints that match them; none if the columns have no constraint
 */
public record ConflictTarget(List<String> columns, List<Constraint> keys) {
  public static ConflictTarget of(
      ChangeSyntax.OnConflict clause, Relation table, TableExpressions texts) {
    List<Constraint> all = Constraints.listOf(table);
    String name = clause.constraint();
    if (name != null) {
      Constraint key = named(name, all, table);
      return new ConflictTarget(key.columns(), List.of(key));
    }
    if (clause.keyWhere() != null || !clause.key().stream().allMatch(Constraint.Part::isColumn)) {
      return inferred(clause, table, texts);
    }
    if (!clause.key().isEmpty()) {
      List<String> columns =
          clause.key().stream()
              .map(each -> TableColumn.find(table.columns(), each.text()).name())
              .toList();
      TableDefinition.checkDistinct(columns, "ON CONFLICT");
      return new ConflictTarget(
          columns, Stream.ofNullable(ForeignKeys.keyOn(all, columns)).toList());
    }
    List<Constraint> keys = all.stream().filter(Constraint::isUnique).toList();
    if (!keys.isEmpty()
        && keys.get(0).isPlainKey()
        && (keys.size() == 1 || (clause.updates() && !table.primaryKey().isEmpty()))) {
      return new ConflictTarget(keys.get(0).columns(), keys.subList(0, 1));
    }
    if (keys.isEmpty() || clause.updates()) {
      throw SqlState.INVALID_COLUMN_REFERENCE.error(
          "Table " + table.location() + " has no primary key; name the columns after ON CONFLICT");
    }
    return new ConflictTarget(List.of(), keys);
  }

  /** Finds a unique key of just the written parts, whose condition follows from the written one. */
  private static ConflictTarget inferred(
      ChangeSyntax.OnConflict clause, Relation table, TableExpressions texts) {
    List<TableColumn> columns = table.columns();
    Set<String> parts = new HashSet<>();
    for (Constraint.Part part : clause.key()) {
      String text = part.isColumn() ? SqlText.quotedName(part.text()) : part.text();
      parts.add(ExpressionText.of(texts.over(text, columns)));
    }
    String where = clause.keyWhere();
    Set<String> given = terms(where == null ? null : texts.over(where, columns));
    List<Constraint> keys = new ArrayList<>();
    for (Constraint each : Constraints.listOf(table)) {
      RowKey key = each.isUnique() ? RowKey.of(columns, each, () -> texts) : null;
      if (key != null
          && parts.equals(spellings(key.parts()))
          && given.containsAll(terms(key.where()))) {
        if (each.isPlainKey()) {
          return new ConflictTarget(each.columns(), List.of(each));
        }
        keys.add(each);
      }
    }
    if (keys.isEmpty()) {
      throw SqlState.INVALID_COLUMN_REFERENCE.error(
          "Table " + table.location() + " has no unique index that matches ON CONFLICT");
    }
    return new ConflictTarget(List.of(), keys);
  }

  private static Set<String> terms(@Nullable Expression condition) {
    return condition == null ? Set.of() : spellings(Expressions.terms(condition, "and"));
  }

  private static Set<String> spellings(List<Expression> expressions) {
    return expressions.stream().map(ExpressionText::of).collect(Collectors.toSet());
  }

  private static Constraint named(String name, List<Constraint> all, Relation table) {
    Constraint key = Names.only("constraint", name, all, Constraint::name);
    if (key == null) {
      throw Names.suggest(
          SqlState.NO_SUCH_OBJECT.error(
              "Table " + table.location() + " has no constraint " + SqlText.name(name)),
          name,
          Lists.transform(all, Constraint::name));
    }
    if (!key.isPlainKey()) {
      throw SqlState.WRONG_OBJECT_TYPE.error(
          "ON CONFLICT needs a primary key or a unique constraint, which "
              + SqlText.name(name)
              + " is not");
    }
    return key;
  }
}
