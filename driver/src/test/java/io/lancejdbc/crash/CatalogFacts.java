package io.lancejdbc.crash;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** What a catalog holds, as lines that differ after any statement which changes it. */
final class CatalogFacts {
  /** Begins the fact of a table's latest version. */
  static final String VERSION = "version ";

  private static final int MAX_LISTED_ROWS = 100;

  private CatalogFacts() {}

  static List<String> tables(Connection connection) throws SQLException {
    return Sql.rows(connection.getMetaData().getTables(null, null, null, new String[] {"TABLE"}))
        .stream()
        .map(table -> table.get(1) + "." + table.get(2))
        .toList();
  }

  static List<String> of(Connection connection) throws SQLException {
    List<String> facts = new ArrayList<>(Sql.column(connection, "SHOW SCHEMAS"));
    for (String table : tables(connection)) {
      List<String> versions = Sql.column(connection, "SHOW VERSIONS FROM " + table);
      facts.add(VERSION + versions.get(versions.size() - 1) + " of " + table);
      facts.add(Sql.value(connection, "SHOW CREATE TABLE " + table));
      addRows(connection, "SELECT * FROM " + table, facts);
      for (List<String> index : Sql.rows(connection, "SHOW INDEXES FROM " + table)) {
        facts.add(table + " " + index);
        addRows(connection, search(table, index.get(1)), facts);
      }
      for (String kind : List.of("TAGS", "BRANCHES")) {
        for (String name : Sql.column(connection, "SHOW " + kind + " FROM " + table)) {
          addRows(connection, "SELECT * FROM " + table + " VERSION AS OF '" + name + "'", facts);
        }
      }
    }
    return facts.stream().sorted().toList();
  }

  /** Reads one of a table's versions, which must be whole for as long as it is listed. */
  static void readSomeVersion(Connection connection, String table, Random random)
      throws SQLException {
    List<String> versions = Sql.column(connection, "SHOW VERSIONS FROM " + table);
    String version = versions.get(random.nextInt(1 + random.nextInt(versions.size())));
    Sql.rows(connection, "SELECT * FROM " + table + " VERSION AS OF " + version);
  }

  private static String search(String table, String method) {
    return method.equalsIgnoreCase("INVERTED")
        ? "SELECT id FROM full_text_search('" + table + "', 'label', 'row7', 10)"
        : "SELECT id FROM " + table + " WHERE n = 21";
  }

  private static void addRows(Connection connection, String query, List<String> facts)
      throws SQLException {
    List<String> rows = Sql.rows(connection, query).stream().map(List::toString).sorted().toList();
    if (rows.size() > MAX_LISTED_ROWS) {
      facts.add(query + " gives " + rows.size() + " rows with the hash " + rows.hashCode());
    } else {
      facts.add(query);
      rows.forEach(row -> facts.add(query + " gives " + row));
    }
  }
}
