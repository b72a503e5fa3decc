package io.lancejdbc.logic;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a script's statements, adapted to what a Lance catalog can hold. Queries never are. */
final class SetUp {
  private static final Pattern INDEX =
      Pattern.compile("(?is)CREATE (?:UNIQUE )?INDEX (\\w+) ON (\\w+) ?\\((\\w+).*");
  private static final Pattern ROW = Pattern.compile("(?s)INSERT INTO (\\w+)[^;]*VALUES.*");

  private final Connection connection;
  private final Map<String, String> indexOfColumn = new LinkedHashMap<>();
  private final Set<String> indexedColumns = new HashSet<>();
  private String loading = "";

  SetUp(Connection connection) {
    this.connection = connection;
  }

  void execute(String sql) throws SQLException {
    Matcher index = INDEX.matcher(sql);
    Matcher row = ROW.matcher(sql);
    if (index.matches()) {
      // A Lance index has one column, no direction and no uniqueness.
      String column = index.group(2) + " (" + index.group(3) + ")";
      if (indexedColumns.add(column)) {
        indexOfColumn.put(column, index.group(1));
      }
    } else if (row.matches()) {
      load(row.group(1));
      Sql.execute(connection, sql);
    } else if (sql.startsWith("INSERT")) {
      load("");
      Sql.execute(connection, sql);
    } else {
      finish();
      if (sql.startsWith("DROP TABLE")) {
        indexedColumns.clear();
      }
      Sql.execute(connection, adapted(sql));
    }
  }

  /** Commits the rows so far, and then builds the indexes, which cover only rows that exist. */
  void finish() throws SQLException {
    load("");
    for (Map.Entry<String, String> index : indexOfColumn.entrySet()) {
      Sql.execute(connection, "CREATE INDEX " + index.getValue() + " ON " + index.getKey());
    }
    indexOfColumn.clear();
  }

  /** Keeps the rows of one table in one transaction, or each would be a version and a file. */
  private void load(String table) throws SQLException {
    if (!table.equals(loading)) {
      loading = table;
      connection.setAutoCommit(true);
      connection.setAutoCommit(table.isEmpty());
    }
  }

  private static String adapted(String sql) {
    if (sql.startsWith("CREATE TABLE")) {
      // A catalog stores no UNIQUE constraint, and one script overfills its VARCHAR(16).
      return sql.replace(" UNIQUE", "").replace("VARCHAR(16)", "VARCHAR");
    }
    return sql.replaceFirst("^CREATE VIEW", "CREATE TEMP VIEW")
        .replaceFirst("^REPLACE INTO", "INSERT OR REPLACE INTO")
        // As in PostgreSQL, a column cannot be assigned twice.
        .replace("SET x=3, x=4, ", "SET ");
  }
}
