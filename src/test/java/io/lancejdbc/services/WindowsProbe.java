package io.lancejdbc.services;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/**
 * Runs each line of its input, which is a URL to connect to, SQL, {@code move} and a folder, {@code
 * update} and SQL whose rows do not matter, {@code open} and a query to leave at its first row, or
 * {@code drain} to count that query's rows. It prints the line, and after {@code =>} the first
 * column of any rows or the state of an error.
 */
final class WindowsProbe {
  private static Connection connection;
  private static ResultSet open;

  private WindowsProbe() {}

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    String script = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    for (String line : script.lines().toList()) {
      try {
        out.println(line + run(line));
      } catch (SQLException e) {
        out.println(line + " => " + e.getSQLState());
      }
    }
    connection.close();
  }

  private static String run(String line) throws Exception {
    if (line.startsWith("jdbc:")) {
      if (connection != null) {
        connection.close();
      }
      connection = DriverManager.getConnection(line);
      return "";
    }
    if (line.startsWith("move ")) {
      // Windows moves no folder in which a file is open.
      Path folder = Path.of(line.substring("move ".length()));
      Files.move(folder, folder.resolveSibling("moved"));
      return "";
    }
    if (line.startsWith("open ")) {
      if (open != null) {
        open.close();
      }
      open = connection.createStatement().executeQuery(line.substring("open ".length()));
      return open.next() ? "" : " => no rows";
    }
    if (line.equals("drain")) {
      int rows = 1;
      while (open.next()) {
        rows++;
      }
      return " => " + rows;
    }
    try (Statement statement = connection.createStatement()) {
      if (line.startsWith("update ")) {
        statement.executeUpdate(line.substring("update ".length()));
        return "";
      }
      if (!statement.execute(line)) {
        return "";
      }
      StringJoiner values = new StringJoiner(", ", " => ", "");
      for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
        values.add(rows.getString(1));
      }
      return values.toString();
    }
  }
}
