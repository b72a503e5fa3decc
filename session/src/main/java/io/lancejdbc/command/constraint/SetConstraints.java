package io.lancejdbc.command.constraint;

import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Deferrals;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TransactionSyntax;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.table.CommitCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code SET CONSTRAINTS}. */
public record SetConstraints(TransactionSyntax.SetConstraints syntax) implements Command {
  @Override
  public Effect effect() {
    return Effect.UTILITY;
  }

  @Override
  public Result run(CommandContext context) {
    List<Constraint.ForeignKey> keys = new ArrayList<>();
    syntax.names().forEach(name -> keys.addAll(deferrable(name, context)));
    ChangeBuffer transaction = context.transaction();
    if (transaction == null) {
      return new Count(0, List.of("SET CONSTRAINTS has no effect outside a transaction"));
    }
    Deferrals before = transaction.deferrals();
    Deferrals after =
        syntax.names().isEmpty()
            ? new Deferrals(syntax.deferred(), Map.of())
            : before.with(keys, syntax.deferred());
    for (CommitCheck each : transaction.checks()) {
      if (each.test() instanceof ForeignKeyCheck check
          && before.defers(check.link().key())
          && !after.defers(check.link().key())) {
        check.checkDeferred(context.newExecution());
      }
    }
    transaction.setDeferrals(after);
    return Count.NONE;
  }

  /** A name means the constraints of all tables of its schema that have it. */
  private List<Constraint.ForeignKey> deferrable(List<String> parts, CommandContext context) {
    String name = parts.get(parts.size() - 1);
    List<Constraint> all = new ArrayList<>();
    for (TableLocation table : tables(parts.subList(0, parts.size() - 1), context)) {
      all.addAll(Constraints.listOf(context.latest(table)));
    }
    List<Constraint> found = Names.matching(name, all, Constraint::name);
    if (found.isEmpty()) {
      throw SqlState.NO_SUCH_OBJECT
          .error("Constraint " + SqlText.name(name) + " does not exist")
          .about(name);
    }
    List<Constraint.ForeignKey> keys = new ArrayList<>();
    for (Constraint constraint : found) {
      if (constraint instanceof Constraint.ForeignKey key
          && key.timing() != Constraint.Timing.NOT_DEFERRABLE) {
        keys.add(key);
      } else if (syntax.deferred()) {
        throw SqlState.WRONG_OBJECT_TYPE
            .error("Constraint " + SqlText.name(name) + " is not a DEFERRABLE foreign key")
            .about(name);
      }
    }
    return keys;
  }

  private static List<TableLocation> tables(List<String> qualifier, CommandContext context) {
    List<TableLocation> tables = new ArrayList<>();
    if (qualifier.isEmpty() || LocalObject.isTemp(qualifier)) {
      context.localObjects().in(null).stream()
          .filter(local -> !local.isView())
          .forEach(local -> tables.add(local.location()));
    }
    if (!LocalObject.isTemp(qualifier)) {
      SchemaPath schema = context.names().schema(qualifier);
      for (String table : context.catalog().tables(schema)) {
        Optional.ofNullable(
                context.localObjects().locate(new TableName(schema, table), context.names()))
            .ifPresent(tables::add);
      }
    }
    return tables;
  }
}
