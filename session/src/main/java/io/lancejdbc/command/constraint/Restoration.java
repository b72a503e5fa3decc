package io.lancejdbc.command.constraint;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.ForeignKeys.Link;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Restores a version of a table, if it fits the other tables of its foreign keys. */
public final class Restoration {
  private Restoration() {}

  /** Returns the number of the new version. */
  public static long run(Table current, Table earlier, CommandContext context) {
    History history = current.history(context.tables().cancellation());
    if (!current.constraints().hasReferences() && !earlier.constraints().hasReferences()) {
      return history.restore(earlier, context.newExecution());
    }
    ForeignKeys keys = context.newExecution().service(ForeignKeys.class);
    List<TableLocation> tables = new ArrayList<>(List.of(current.location()));
    Stream.concat(keys.of(current).stream(), keys.of(earlier).stream())
        .forEach(link -> tables.add(link.parent().location()));
    return context.excludingReferences(
        tables,
        () -> {
          check(current, earlier, context);
          return history.restore(earlier, context.newExecution());
        });
  }

  private static void check(Table current, Table earlier, CommandContext context) {
    Constraints restored = earlier.constraints().restoredOver(current.constraints());
    ExecutionContext execution = context.newExecution();
    ForeignKeys keys = execution.service(ForeignKeys.class);
    List<Link> links = new ArrayList<>();
    for (Constraint.ForeignKey key : restored.foreignKeys()) {
      Stream.ofNullable(keys.toParent(earlier, key)).forEach(links::add);
    }
    for (Link link : keys.to(current)) {
      if (link.isSelfReference()) {
        continue;
      }
      List<String> columns =
          restored.referrers().stream()
              .filter(half -> half.id().equals(link.key().id()))
              .findFirst()
              .orElseThrow()
              .columns();
      if (ForeignKeys.keyOn(Constraints.listOf(earlier), columns) == null) {
        throw SqlState.STILL_REFERENCED
            .error(
                "Version "
                    + earlier.version()
                    + " of table "
                    + earlier.location()
                    + " lacks the key that table "
                    + link.child().location()
                    + " refers to")
            .withRemedy("drop constraint " + SqlText.name(link.key().name()) + " first");
      }
      links.add(new Link(link.child(), link.key(), earlier, columns));
    }
    for (Link link : links) {
      if (!link.isSelfReference()) {
        current.writer().checkForeignKeys();
        PresentRows.check(link, execution);
      }
    }
  }
}
