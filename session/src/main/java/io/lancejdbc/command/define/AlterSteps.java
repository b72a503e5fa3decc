package io.lancejdbc.command.define;

import io.lancejdbc.engine.type.Names;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.parser.ConstraintSyntax;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Puts the actions of one ALTER TABLE into the order in which they run. */
final class AlterSteps {
  private AlterSteps() {}

  /**
   * As in PostgreSQL, drops come first and constraints last, so that an action can free a name for
   * any other, and a constraint can name any new column.
   */
  static List<Alteration> of(List<Alteration> written, Relation table) {
    List<Alteration> steps = new ArrayList<>();
    for (Alteration action : written) {
      if (action instanceof Alteration.DropColumn drop
          && drop.cascade()
          && !Names.matching(drop.column(), table.primaryKey(), each -> each).isEmpty()) {
        steps.add(
            new Alteration.DropConstraint(Constraints.listOf(table).get(0).name(), true, true));
      }
      steps.add(action);
      if (action instanceof Alteration.AddColumn add && !isSkipped(add, written, table)) {
        add.constraints().forEach(each -> steps.add(new Alteration.AddConstraint(each, false)));
      }
    }
    steps.sort(Comparator.comparingInt(AlterSteps::pass));
    return steps;
  }

  private static boolean isSkipped(
      Alteration.AddColumn add, List<Alteration> written, Relation table) {
    String name = add.column().name();
    return add.ifNotExists()
        && !Names.matching(name, table.columns(), TableColumn::name).isEmpty()
        && written.stream()
            .noneMatch(
                each ->
                    each instanceof Alteration.DropColumn drop
                        && drop.column().equalsIgnoreCase(name));
  }

  /** Returns the foreign keys that some actions add. */
  static List<ConstraintSyntax.ForeignKey> foreignKeys(List<Alteration> actions) {
    return actions.stream()
        .filter(AlterSteps::addsForeignKey)
        .map(add -> (ConstraintSyntax.ForeignKey) ((Alteration.AddConstraint) add).constraint())
        .toList();
  }

  private static boolean addsForeignKey(Alteration action) {
    return action instanceof Alteration.AddConstraint add
        && add.constraint() instanceof ConstraintSyntax.ForeignKey;
  }

  private static int pass(Alteration action) {
    if (action instanceof Alteration.DropColumn
        || action instanceof Alteration.DropConstraint
        || action instanceof Alteration.DropIdentity
        || (action instanceof Alteration.SetDefault set && set.text() == null)
        || (action instanceof Alteration.SetNullable change && change.nullable())) {
      return 0;
    }
    if (action instanceof Alteration.AddColumn || action instanceof Alteration.SetType) {
      return 1;
    }
    if (action instanceof Alteration.AddConstraint) {
      return addsForeignKey(action) ? 4 : 3;
    }
    return action instanceof Alteration.ValidateConstraint ? 5 : 2;
  }
}
