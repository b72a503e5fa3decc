package io.lancejdbc.shell;

import io.lancejdbc.api.LanceProgress;
import io.lancejdbc.api.LanceScript;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection and prints their results. */
final class StatementRunner {
  /** The statements whose count is printed even if it is zero. */
  private static final Pattern CHANGE =
      Pattern.compile("(?i)(INSERT|UPDATE|DELETE|MERGE|COPY|WITH)\\b");

  private final Connection connection;
  private final Writer out;
  private final Messages messages;
  private final boolean onTerminal;
  private Format format;
  private boolean timing;
  private volatile @Nullable Statement running;

  StatementRunner(
      Connection connection, Format format, Writer out, Messages messages, boolean onTerminal) {
    this.onTerminal = onTerminal;
    this.connection = connection;
    this.format = format;
    this.out = out;
    this.messages = messages;
  }

  void setFormat(Format format) {
    this.format = format;
  }

  Connection connection() {
    return connection;
  }

  boolean isTiming() {
    return timing;
  }

  void setTiming(boolean timing) {
    this.timing = timing;
  }

  /** Runs the statements of a script, up to the first that fails. */
  void runAll(Reader script) throws SQLException, IOException {
    LanceScript parts = new LanceScript(script);
    for (LanceScript.Part part = parts.next(); part != null; part = parts.next()) {
      run(part);
    }
  }

  /** Cancels the statement that another thread is running, if there is one. */
  void cancel() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException expected) {
      // The statement has just ended.
    }
  }

  private void run(LanceScript.Part part) throws SQLException, IOException {
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement()) {
      running = statement;
      try (ProgressLine output = new ProgressLine(out, statement.unwrap(LanceProgress.class))) {
        if (onTerminal) {
          output.start();
        }
        execute(statement, part.sql(), onTerminal ? output : out);
      }
      messages.warnings(statement.getWarnings());
      messages.warnings(connection.getWarnings());
      connection.clearWarnings();
    } catch (SQLException e) {
      throw new StatementFailure(e, part.sql(), part.start().line());
    } finally {
      running = null;
    }
    if (timing) {
      messages.time(System.nanoTime() - start);
    }
  }

  private void execute(Statement statement, String sql, Writer output)
      throws SQLException, IOException {
    if (statement.execute(sql)) {
      try (ResultSet rows = statement.getResultSet()) {
        format.print(rows, output);
      }
    } else if (format == Format.TABLE) {
      long count = statement.getLargeUpdateCount();
      boolean counted = count > 0 || CHANGE.matcher(sql).lookingAt();
      output.write(counted ? "OK, " + TablePrinter.rowCount(count) + "\n" : "OK\n");
    }
  }
}
