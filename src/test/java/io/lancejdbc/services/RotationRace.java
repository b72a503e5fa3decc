package io.lancejdbc.services;

import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Renames a table and creates it again while two other processes insert into it and vacuum it. It
 * prints the rows in which the tables differ from what was acknowledged.
 */
final class RotationRace {
  private static final int ROWS = 30;

  private RotationRace() {}

  public static void main(String[] args) throws Exception {
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement()) {
      if (args.length > 1) {
        insert(statement, Integer.parseInt(args[1]));
      } else {
        rotate(statement, args[0]);
      }
    }
  }

  private static void insert(Statement statement, int first) throws SQLException {
    for (int id = first; id < first + ROWS; ) {
      try {
        if (id % 20 == 0) {
          statement.execute("VACUUM t RETAIN 0 HOURS");
        }
        statement.execute("INSERT INTO t VALUES (" + id + ")");
        System.out.println(id++);
      } catch (SQLException e) {
        checkLostRace(e);
      }
    }
  }

  private static void rotate(Statement statement, String url) throws Exception {
    statement.execute("CREATE SCHEMA old");
    statement.execute("CREATE TABLE t (id INT)");
    List<Process> writers = List.of(start(url, 0), start(url, ROWS));
    List<String> tables = new ArrayList<>(List.of("t"));
    while (writers.stream().anyMatch(Process::isAlive)) {
      Thread.sleep(100);
      try (ResultSet fourth = statement.executeQuery("SELECT * FROM t LIMIT 1 OFFSET 3")) {
        if (!fourth.next()) {
          continue;
        }
      } catch (SQLException e) {
        checkLostRace(e);
      }
      String name = "old.t" + tables.size();
      statement.execute("ALTER TABLE t RENAME TO " + name);
      statement.execute("CREATE TABLE t (id INT)");
      tables.add(name);
    }
    List<String> lost = new ArrayList<>();
    for (Process writer : writers) {
      try (BufferedReader output = writer.inputReader(StandardCharsets.UTF_8)) {
        output.lines().forEach(lost::add);
      }
    }
    List<String> unacknowledged = new ArrayList<>();
    for (String table : tables) {
      for (ResultSet rows = statement.executeQuery("SELECT id FROM " + table); rows.next(); ) {
        if (!lost.remove(rows.getString(1))) {
          unacknowledged.add(rows.getString(1));
        }
      }
    }
    System.out.println("lost: " + lost + "\nunacknowledged: " + unacknowledged);
  }

  private static void checkLostRace(SQLException failure) throws SQLException {
    if (!Set.of("40001", "42P01").contains(failure.getSQLState())) {
      throw failure;
    }
  }

  private static Process start(String url, int first) throws Exception {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            RotationRace.class.getName(),
            url,
            String.valueOf(first))
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }
}
