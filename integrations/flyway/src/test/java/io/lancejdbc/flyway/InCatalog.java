package io.lancejdbc.flyway;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Gives each test an empty catalog. */
abstract class InCatalog {
  @TempDir Path folder;

  String url() {
    return "jdbc:lance:" + folder.resolve("catalog") + "?create=true";
  }

  /** Returns the first result's values, with commas between columns and spaces between rows. */
  String sql(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url())) {
      return sql(connection, sql);
    }
  }

  static String sql(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(result.getString(i));
        }
        rows.add(String.join(",", values));
      }
    }
    return String.join(" ", rows);
  }

  String objects() throws SQLException {
    return sql(
        """
        SELECT table_name FROM information_schema.tables WHERE table_schema <> 'information_schema'
        UNION ALL SELECT sequence_name FROM information_schema.sequences ORDER BY 1
        """);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve("scripts")).resolve(name), text);
  }

  /** Starts another JVM, whose first argument is the URL. */
  Process start(Class<?> main, String argument) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            url(),
            argument)
        .redirectErrorStream(true)
        .start();
  }

  /** Reads a process's output up to a line. */
  static void await(Process process, String line) {
    List<String> before = new ArrayList<>();
    boolean seen =
        process
            .inputReader(StandardCharsets.UTF_8)
            .lines()
            .peek(before::add)
            .anyMatch(line::equals);
    assertThat(seen).as(String.join("\n", before)).isTrue();
  }

  /** Runs three processes, which say "ready", wait for the end of their input, and say "done". */
  void race(Class<?> main, String argument) throws IOException {
    List<Process> processes =
        List.of(start(main, argument), start(main, argument), start(main, argument));
    try {
      processes.forEach(process -> await(process, "ready"));
      for (Process process : processes) {
        process.getOutputStream().close();
      }
      processes.forEach(process -> await(process, "done"));
    } finally {
      processes.forEach(Process::destroyForcibly);
    }
  }

  /** Starts Spring Boot with one pooled connection, which a state of 0A000 would replace. */
  ConfigurableApplicationContext boot(String... properties) {
    return new SpringApplicationBuilder(Application.class)
        .web(WebApplicationType.NONE)
        .properties(
            "spring.main.banner-mode=off",
            "spring.datasource.url=" + url(),
            "spring.datasource.driver-class-name=io.lancejdbc.LanceDriver",
            "spring.datasource.hikari.maximum-pool-size=1",
            "spring.datasource.hikari.connection-init-sql=INSERT INTO opened.log VALUES (1)")
        .properties(properties)
        .run();
  }

  /** Runs a query on the pool's connection, which must be as it was opened. */
  static String pooled(ConfigurableApplicationContext application, String sql) throws SQLException {
    try (Connection connection = application.getBean(HikariDataSource.class).getConnection()) {
      assertThat(sql(connection, "SHOW ddl_in_transaction")).endsWith("refuse");
      assertThat(connection.getSchema()).isEqualTo("main");
      return sql(connection, sql);
    }
  }

  @EnableAutoConfiguration
  static class Application {}
}
