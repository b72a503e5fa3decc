package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.commit.joint.CatalogCommits;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code TRUNCATE TABLE}, which is one commit wherever a transaction of its tables would be. */
record Truncate(Definition.Truncate statement) implements Command {

  @Override
  public Effect effect() {
    return Effect.definition("TRUNCATE", statement.tables().toArray(TableReference[]::new));
  }

  @Override
  public Result run(CommandContext context) {
    ExecutionContext execution = context.newExecution();
    List<Table> tables = tables(context);
    List<CatalogCommits.Change> stored = new ArrayList<>();
    List<PreparedChange> temporary = new ArrayList<>();
    List<CommitCheck> checks = new ArrayList<>();
    for (Table table : tables) {
      PreparedChange change = table.definitions(execution).truncation();
      if (context.localObjects().isTemporary(table.location())) {
        temporary.add(change);
        continue;
      }
      stored.add(new CatalogCommits.Change(table.location(), change));
      if (!table.constraints().referrers().isEmpty()) {
        checks.add(new CommitCheck(table.location(), () -> checkNoChild(table, tables, context)));
      }
    }
    if (!stored.isEmpty()) {
      execution.service(CatalogCommits.class).commit(stored, checks, execution, table -> {});
    }
    temporary.forEach(PreparedChange::publish);
    if (statement.restartIdentity()) {
      tables.forEach(table -> TableSequences.of(table, context).restart());
    }
    return Count.NONE;
  }

  /**
   * A key that was being made may bind by now. Any check also keeps out the commits of rows that
   * have just found their parents.
   */
  private static void checkNoChild(Table table, List<Table> all, CommandContext context) {
    if (References.into(all, context).stream().anyMatch(link -> link.parent().equals(table))) {
      throw Conflicts.changed(table.location());
    }
  }

  /** Returns the named tables, each once, and with CASCADE all that refer to them. */
  private List<Table> tables(CommandContext context) {
    Map<String, Table> tables = new LinkedHashMap<>();
    for (TableReference name : statement.tables()) {
      Table table = Targets.table(name, context);
      tables.put(table.location().uri(), table);
    }
    while (true) {
      List<ForeignKeys.Link> links = References.into(List.copyOf(tables.values()), context);
      if (links.isEmpty()) {
        return List.copyOf(tables.values());
      }
      if (!statement.cascade()) {
        throw References.refusal(SqlState.NOT_SUPPORTED, links.get(0), "truncated")
            .withRemedy("name that table too, or add CASCADE");
      }
      if (context.transaction() != null) {
        throw References.refusal(SqlState.REFUSED_IN_TRANSACTION, links.get(0), "truncated")
            .withRemedy("in a transaction, name that table too");
      }
      links.forEach(link -> tables.put(link.child().location().uri(), link.child()));
    }
  }
}
