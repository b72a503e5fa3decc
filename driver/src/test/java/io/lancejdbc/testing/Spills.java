package io.lancejdbc.testing;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Finds out what goes to disk. */
public final class Spills {
  private Spills() {}

  /** Runs a query, and returns the names of the operators that spilled. */
  public static List<String> operators(Connection connection, String query) throws SQLException {
    return Sql.column(connection, "EXPLAIN ANALYZE " + query).stream()
        .filter(line -> line.contains(" spilled="))
        .map(line -> line.strip().replaceFirst(" .*", ""))
        .toList();
  }
}
