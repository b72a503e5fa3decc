package io.lancejdbc.parser;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.ForeignKeys;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code ON CONFLICT} means for a table.
 *
 * @param columns the one key by which rows are matched; none if there are several, or it has more
 *     than columns
 * @param keys the unique constraints that match them; none if the columns have no constraint
 */
public record ConflictTarget(List<String> columns, List<Constraint> keys) {
  public static ConflictTarget of(ChangeSyntax.OnConflict clause, Relation table) {
    List<Constraint> all = Constraints.listOf(table);
    String name = clause.constraint();
    if (name != null) {
      Constraint key = named(name, all, table);
      return new ConflictTarget(key.columns(), List.of(key));
    }
    if (!clause.key().isEmpty()) {
      List<String> columns =
          clause.key().stream()
              .map(each -> TableColumn.find(table.columns(), each).name())
              .toList();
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
