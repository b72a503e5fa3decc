package io.lancejdbc.command.show;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.storage.table.VersionNames;
import org.jspecify.annotations.Nullable;

/** A {@code SHOW} or {@code DESCRIBE}. */
public interface ShowCommand extends Command {
  /** Returns null for a statement of another kind. */
  static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.ShowProperty show) {
      return new ShowProperty(show.name());
    }
    if (statement instanceof SqlStatement.ShowSchemas show) {
      return new ShowSchemas(show.parent());
    }
    if (statement instanceof SqlStatement.ShowTables show) {
      return new ShowTables(show.schema());
    }
    if (statement instanceof SqlStatement.ShowCreateTable show) {
      return new ShowCreateTable(show.table());
    }
    if (statement instanceof Maintenance.Show show) {
      return switch (show.listing()) {
        case VERSIONS -> new ShowVersions(show.table());
        case TAGS -> new ShowVersionNames(show.table(), VersionNames.Kind.TAG);
        case BRANCHES -> new ShowVersionNames(show.table(), VersionNames.Kind.BRANCH);
        case INDEXES -> new ShowIndexes(show.table());
      };
    }
    if (statement instanceof SqlStatement.DescribeTable describe) {
      return new DescribeTable(describe.table());
    }
    return statement instanceof SqlStatement.DescribeQuery describe
        ? new DescribeQuery(describe.described())
        : null;
  }

  @Override
  default Effect effect() {
    return Effect.UTILITY;
  }
}
