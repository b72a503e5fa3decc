package io.lancejdbc.logic;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DuckDB on the same tables, held to two rules of PostgreSQL's. It starts when first asked. */
final class SecondOpinion implements AutoCloseable {
  /** DuckDB's own division gives NULL for a zero divisor. */
  private static final String STRICT_DIVISION =
      "CREATE MACRO \"/\"(a, b) AS CASE WHEN b = 0 AND a IS NOT NULL"
          + " THEN error('a zero divisor') ELSE a // b END";

  /** DuckDB lets an alias stand in for an ungrouped column of that name, so these are renamed. */
  private static final Pattern ALIAS =
      Pattern.compile("(?<=(?:AS|NULL|END|[0-9)]) )col[0-9](?=,| FROM)");

  private final List<String> pending =
      new ArrayList<>(
          List.of(
              "SET autoinstall_known_extensions = false; SET threads = 1",
              "PRAGMA disable_optimizer",
              STRICT_DIVISION));
  private @Nullable Connection duckDb;

  void follow(String statement) {
    pending.add(statement);
  }

  Answer answerTo(Entry.Query query) throws SQLException {
    return Answer.of(caughtUp(), query);
  }

  /** Returns why the query fails, or nothing if it does not. */
  String objectionTo(String query) throws SQLException {
    Connection connection = caughtUp();
    try {
      Sql.rows(connection, ALIAS.matcher(query).replaceAll("alias_$0"));
      return "";
    } catch (SQLException e) {
      return e.getMessage();
    }
  }

  private Connection caughtUp() throws SQLException {
    if (duckDb == null) {
      duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }
    for (String statement : pending) {
      Sql.execute(duckDb, statement);
    }
    pending.clear();
    return duckDb;
  }

  @Override
  public void close() throws SQLException {
    if (duckDb != null) {
      duckDb.close();
    }
  }
}
