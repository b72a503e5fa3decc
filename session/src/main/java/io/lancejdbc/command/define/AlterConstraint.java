package io.lancejdbc.command.define;

import com.google.common.collect.Lists;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.table.Table;
import java.util.List;

/** The forms of ALTER TABLE that change a constraint of one version of a table. */
record AlterConstraint(Table table, ConstraintChanges changes, CommandContext context) {

  /** Makes a change, and returns false if it is of another kind. */
  boolean apply(Alteration alteration) {
    if (alteration instanceof Alteration.AddConstraint add) {
      changes.add(table, add.constraint(), add.notValid());
    } else if (alteration instanceof Alteration.DropConstraint drop) {
      if (!drop.ifExists()
          || !Names.matching(drop.name(), constraints(), Constraint::name).isEmpty()) {
        drop(find(drop.name()), drop.cascade());
      }
    } else if (alteration instanceof Alteration.RenameConstraint rename) {
      changes.rename(table, find(rename.name()), rename.newName());
    } else if (alteration instanceof Alteration.ValidateConstraint validate) {
      changes.validate(table, find(validate.name()));
    } else {
      return false;
    }
    return true;
  }

  /** Leaves out the indexes, and the foreign keys that went with their parents. */
  private void drop(Constraint constraint, boolean cascade) {
    Drops drops = new Drops(context, cascade);
    if (constraint instanceof Constraint.PrimaryKey) {
      drops.addPrimaryKey(TableSequences.of(table, context).name());
    }
    changes.drop(table, constraint, cascade);
    drops.dropDependents();
  }

  private List<Constraint> constraints() {
    return Constraints.listOf(table).stream()
        .filter(
            each ->
                each instanceof Constraint.ForeignKey key
                    ? changes.foreignKeys().toParent(table, key) != null
                    : !(each instanceof Constraint.Index))
        .toList();
  }

  private Constraint find(String name) {
    List<Constraint> all = constraints();
    Constraint found = Names.only("constraint", name, all, Constraint::name);
    if (found == null) {
      throw Names.suggest(
          SqlState.NO_SUCH_OBJECT.error(
              "Table " + table.location() + " has no constraint " + SqlText.name(name)),
          name,
          Lists.transform(all, Constraint::name));
    }
    return found;
  }
}
