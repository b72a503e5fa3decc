package io.lancejdbc.command.constraint;

import com.google.common.collect.Iterables;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The constraints of a table that is being created. */
final class NewConstraints {
  private final List<Parent> parents = new ArrayList<>();
  private final TableDefinition definition;

  /** Another table, and the half of a foreign key that it must get first. */
  record Parent(Table table, Constraint.Referrer referrer) {}

  NewConstraints(
      TableName name,
      TableDefinition plain,
      List<ConstraintSyntax> written,
      ConstraintChanges changes) {
    List<TableColumn> columns = ColumnMetadata.columnsOf(plain.schema().getFields());
    Set<String> given =
        written.stream()
            .map(ConstraintSyntax::name)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    ConstraintResolver resolver = new ConstraintResolver(name, columns, List.of(), given);
    Constraints stored = Constraints.NONE;
    List<String> primaryKey = List.of();
    for (ConstraintSyntax.PrimaryKey key :
        Iterables.filter(written, ConstraintSyntax.PrimaryKey.class)) {
      Constraint resolved = resolver.resolve(key);
      stored = key.name() == null ? stored : stored.withKeyName(resolved);
      primaryKey = resolved.columns();
    }
    for (ConstraintSyntax each : written) {
      if (!(each instanceof ConstraintSyntax.PrimaryKey
          || each instanceof ConstraintSyntax.ForeignKey
          || isRedundant(each, columns, resolver.all()))) {
        stored = stored.plus(resolver.resolve(each));
      }
    }
    for (ConstraintSyntax.ForeignKey key :
        Iterables.filter(written, ConstraintSyntax.ForeignKey.class)) {
      Table parent = changes.refersTo(name, key) ? null : changes.parentOf(key);
      ConstraintResolver.Halves halves =
          resolver.resolve(key, parent == null ? name : changes.nameOf(parent), parent);
      stored = stored.plus(halves.key());
      if (parent == null) {
        stored = stored.plus(halves.referrer());
      } else {
        parents.add(new Parent(parent, halves.referrer()));
      }
    }
    definition = plain.with(primaryKey, stored);
  }

  /** As in PostgreSQL, a UNIQUE without a name that repeats another key adds nothing. */
  private static boolean isRedundant(
      ConstraintSyntax written, List<TableColumn> columns, List<Constraint> earlier) {
    if (!(written instanceof ConstraintSyntax.Unique key) || key.name() != null) {
      return false;
    }
    List<String> names =
        key.columns().stream().map(name -> TableColumn.find(columns, name).name()).toList();
    return earlier.stream().anyMatch(other -> other.isPlainKey() && other.columns().equals(names));
  }

  List<Parent> parents() {
    return parents;
  }

  TableDefinition definition() {
    return definition;
  }
}
