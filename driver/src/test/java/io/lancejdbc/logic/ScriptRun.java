package io.lancejdbc.logic;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs one script on an empty catalog, and accounts for each of its entries. */
final class ScriptRun {
  private final Connection connection;
  private final SetUp setUp;
  private final SecondOpinion duckDb;
  private final Tally tally = new Tally();

  private ScriptRun(Connection connection, SecondOpinion duckDb) {
    this.duckDb = duckDb;
    this.connection = connection;
    this.setUp = new SetUp(connection);
  }

  /** Runs every statement, and one query in each {@code step}. */
  static Tally run(Script script, int step, Connection connection) throws SQLException {
    try (SecondOpinion duckDb = new SecondOpinion()) {
      return new ScriptRun(connection, duckDb).run(script, step);
    }
  }

  private Tally run(Script script, int step) throws SQLException {
    tally.skipped = script.skippedQueries();
    int position = 0;
    for (Entry entry : script.entries()) {
      if (entry instanceof Entry.Command command) {
        execute(command);
      } else if (entry instanceof Entry.Query query && position++ % step == 0) {
        ask(query);
      }
    }
    return tally;
  }

  private void execute(Entry.Command command) throws SQLException {
    try {
      setUp.execute(command.sql());
      duckDb.follow(command.sql());
      if (!command.succeeds()) {
        fault(command, "should have failed");
      }
    } catch (SQLException e) {
      if (command.succeeds() || e.getSQLState().startsWith("XX")) {
        refused(command, e, tally.refusedStatements);
      }
    }
  }

  private void ask(Entry.Query query) throws SQLException {
    setUp.finish();
    tally.asked++;
    try {
      Answer answer = Answer.of(connection, query);
      if (answer.satisfies(query)) {
        tally.answered++;
      } else if (isTypedByOtherBranch(query, answer)) {
        tally.typedByOtherBranch++;
      } else {
        List<String> first = answer.values().stream().limit(12).toList();
        fault(query, "gave " + first + " for " + query.expected());
      }
    } catch (SQLException e) {
      refused(query, e, tally.refusedQueries);
    }
  }

  /**
   * SQLite types each value, and the standard types a whole CASE or COALESCE. So an AVG in a branch
   * that is not taken keeps a division from truncating. DuckDB must give our answer, and an integer
   * aggregate in that place must give the corpus's.
   */
  private boolean isTypedByOtherBranch(Entry.Query query, Answer answer) throws SQLException {
    String sql = query.sql();
    return sql.matches(".*(CASE|COALESCE).* AVG .*")
        && sql.contains("/")
        && duckDb.answerTo(query).equals(answer)
        && Answer.of(connection, query.withSql(sql.replace(" AVG ", " MIN "))).satisfies(query);
  }

  private void refused(Entry entry, SQLException refusal, Map<Difference, Integer> counts)
      throws SQLException {
    Optional<Difference> known = Difference.explaining(entry.sql(), refusal, duckDb);
    if (known.isPresent()) {
      counts.merge(known.get(), 1, Integer::sum);
    } else {
      fault(entry, "failed with " + refusal.getSQLState() + " " + refusal.getMessage());
    }
  }

  private void fault(Entry entry, String what) {
    tally.faults.add("line " + entry.line() + " " + what + ": " + entry.sql());
  }
}
