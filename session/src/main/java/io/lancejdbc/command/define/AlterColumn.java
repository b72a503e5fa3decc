package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms of ALTER TABLE that change a column of one version of a table. */
record AlterColumn(
    Table table,
    ColumnChanges edits,
    ConstraintChanges constraints,
    IdentityColumns identities,
    CommandContext context,
    ExecutionContext execution) {

  /** Makes a change, and returns the warnings for it. */
  List<String> apply(Alteration alteration) {
    if (alteration instanceof Alteration.DropColumn drop) {
      return drop(drop);
    }
    if (alteration instanceof Alteration.SetType change) {
      return setType(change);
    }
    if (alteration instanceof Alteration.SetNullable change) {
      setNullable(column(change.column()), change.nullable());
    } else if (alteration instanceof Alteration.AddColumn add) {
      add(add);
    } else if (alteration instanceof Alteration.RenameColumn rename) {
      String column = column(rename.column()).name();
      checkFree(rename.newName());
      identities.beforeRename(column, rename.newName());
      edits.rename(column, rename.newName());
    } else if (alteration instanceof Alteration.SetDefault change) {
      setDefault(column(change.column()), change.text());
    } else if (!identities.apply(alteration, table, edits)) {
      throw Clauses.unsupported("This change is not supported");
    }
    return List.of();
  }

  private void setDefault(TableColumn column, @Nullable String written) {
    IdentityColumns.checkNotGenerated(column);
    String text = new SequenceDefaults(context).bind(written, identities.home());
    NewColumns.checkDefault(text, column.type(), execution);
    ColumnChanges current = edits;
    if (column.identity() != null) {
      identities.endSerial(column, column.identity(), edits);
      current = constraints.latest(table).definitions(execution).columns();
    }
    current.setMetadata(column.name(), ColumnMetadata.DEFAULT, text);
  }

  private void add(Alteration.AddColumn add) {
    if (add.ifNotExists() && has(add.column().name())) {
      return;
    }

    TableColumn column =
        NewColumns.declared(List.of(add.column()), identities.home(), context).get(0);
    checkFree(column.name());
    Limit.COLUMNS.check(table.columns().size() + 1L);
    edits.add(column, identities.valuesOfNew(table, column));
  }

  private List<String> drop(Alteration.DropColumn drop) {
    if (drop.ifExists() && !has(drop.column())) {
      return List.of();
    }
    String column = column(drop.column()).name();
    identities.beforeDrop(column, drop.cascade());
    if (table.constraints().referrers().isEmpty()) {
      return Targets.dropped(edits.drop(column));
    }
    constraints.beforeDropOf(table, column, drop.cascade());
    Table current = drop.cascade() ? constraints.latest(table) : table;
    return Targets.dropped(current.definitions(execution).columns().drop(column));
  }

  private List<String> setType(Alteration.SetType change) {
    TableColumn column = column(change.column());
    String using = change.using();
    if (using == null && column.type().equals(change.type())) {
      return List.of();
    }
    Expression source =
        using == null
            ? new ColumnRef(table.columns().indexOf(column), column.type(), column.name())
            : StandaloneExpressions.over(using, table.columns(), "USING");
    // A cast would cut a string that is too long, and an assignment refuses it.
    Expression value =
        Casts.assign(Casts.cast(source, NewColumns.unbounded(change.type())), change.type());
    try {
      NewColumns.checkDefault(column.defaultValue(), change.type(), execution);
    } catch (QueryException e) {
      throw e.state()
          .error(
              "The default of column "
                  + SqlText.name(column.name())
                  + " does not fit "
                  + change.type()
                  + "; DROP DEFAULT first",
              e);
    }
    identities.beforeRetyping(column, change.type());
    return Targets.dropped(edits.setType(column.name(), change.type(), value, using == null));
  }

  private void setNullable(TableColumn column, boolean nullable) {
    if (nullable && !column.nullable()) {
      IdentityColumns.checkNotGenerated(column);
      edits.dropNotNull(column.name());
    } else if (!nullable && column.nullable()) {
      edits.setNotNull(column.name());
    }
  }

  private TableColumn column(String written) {
    return TableColumn.find(table.columns(), written);
  }

  private boolean has(String written) {
    return !Names.matching(written, table.columns(), TableColumn::name).isEmpty();
  }

  private void checkFree(String name) {
    if (table.columns().stream().anyMatch(column -> column.name().equals(name))) {
      throw SqlState.DUPLICATE_COLUMN
          .error("Table " + table.location() + " already has a column " + SqlText.name(name))
          .about(name);
    }
  }
}
