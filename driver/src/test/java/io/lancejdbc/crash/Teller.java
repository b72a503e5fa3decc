package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Moves money among three tables, and prints its number and its count of transfers after each. It
 * ends with an error if it ever sees another total.
 */
public final class Teller {
  static final int COUNT = 4;
  static final List<String> TABLES = List.of("a", "b", "c");
  static final int ACCOUNTS = 20;
  static final long TOTAL = 3 * ACCOUNTS * 100;

  private Teller() {}

  /** Takes a catalog, a number and a count of transfers. Number -1 opens the bank and runs all. */
  public static void main(String[] arguments) throws Exception {
    Path catalog = Path.of(arguments[0]);
    int number = Integer.parseInt(arguments[1]);
    int transfers = Integer.parseInt(arguments[2]);
    if (number >= 0) {
      work(catalog, number, transfers);
      return;
    }
    openBank(catalog);
    System.out.println("open");
    List<Process> tellers = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      tellers.add(process(catalog, i, transfers).inheritIO().start());
    }
    for (Process teller : tellers) {
      if (teller.waitFor() != 0) {
        System.exit(1);
      }
    }
  }

  static ProcessBuilder process(Path catalog, int number, int transfers) throws IOException {
    ProcessBuilder child =
        ChildJvm.of(Teller.class, catalog.resolveSibling("jvm"), "-XX:-UsePerfData");
    child.command().addAll(List.of(catalog.toString(), "" + number, "" + transfers));
    return child;
  }

  static void openBank(Path catalog) throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      for (String table : TABLES) {
        Sql.execute(
            connection,
            "CREATE TABLE " + table + " (id INTEGER PRIMARY KEY, money BIGINT, transfers BIGINT)");
        Sql.execute(
            connection,
            "INSERT INTO " + table + " SELECT i, 100, 0 FROM range(" + ACCOUNTS + ") g(i)");
      }
    }
  }

  /** Adds up the money by one statement for each table. */
  static long total(Connection connection) throws SQLException {
    long total = 0;
    for (String table : TABLES) {
      total += Long.parseLong(Sql.value(connection, "SELECT sum(money) FROM " + table));
    }
    return total;
  }

  static long transfers(Connection connection, int number) throws SQLException {
    return Long.parseLong(Sql.value(connection, "SELECT transfers FROM c WHERE id = " + number));
  }

  private static void work(Path catalog, int number, int transfers) throws SQLException {
    try (Connection connection = Sql.connect(catalog);
        Connection single = Sql.connect(catalog)) {
      Random random = new Random(31 * transfers(single, number) + number);
      connection.setAutoCommit(false);
      for (int done = 0; done < transfers; ) {
        try {
          System.out.println(number + " " + transfer(connection, number, random));
          done++;
        } catch (SQLException e) {
          if (!e.getSQLState().equals("40001")) {
            throw e;
          }
          connection.rollback();
        }
        if (random.nextInt(3) == 0) {
          Sql.execute(
              single,
              "UPDATE %s SET money = money + 2 * (id %% 2) - 1 WHERE id / 2 = %s"
                  .formatted(TABLES.get(random.nextInt(3)), random.nextInt(ACCOUNTS / 2)));
        }
        assertThat(
                Sql.value(
                    single, "SELECT sum(money) FROM (FROM c UNION ALL FROM a UNION ALL FROM b)"))
            .isEqualTo(String.valueOf(TOTAL));
      }
    }
  }

  static long transfer(Connection connection, int number, Random random) throws SQLException {
    assertThat(total(connection)).isEqualTo(TOTAL);
    List<String> tables = new ArrayList<>(TABLES);
    Collections.shuffle(tables, random);
    int amount = 1 + random.nextInt(50);
    for (int i = 0; i < 2; i++) {
      Sql.execute(
          connection,
          "UPDATE %s SET money = money + %s WHERE id = %s"
              .formatted(tables.get(i), i == 0 ? -amount : amount, random.nextInt(ACCOUNTS)));
    }
    Sql.execute(connection, "UPDATE c SET transfers = transfers + 1 WHERE id = " + number);
    long count = transfers(connection, number);
    connection.commit();
    return count;
  }
}
