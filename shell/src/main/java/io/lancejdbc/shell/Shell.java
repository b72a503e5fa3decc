package io.lancejdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point of {@code lance-sql} and of the standalone jar. */
@Command(
    name = "lance-sql",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    customSynopsis = {
      "lance-sql [URL] [-e SQL] [-f FILE] [--format table|csv|json] [--timing]",
      "       lance-sql serve DIR [--port PORT]"
    },
    description = {
      "Runs SQL on Lance tables. Without -e and -f it is interactive, or reads a piped script."
    },
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:success", "1:a statement, the connection or a file failed", "2:wrong usage"})
public final class Shell implements Callable<Integer> {
  private static final String URL_PREFIX = "jdbc:lance:";
  private static final long MAX_CLOSE_MILLIS = 5_000;

  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "The catalog; jdbc:lance: may be left out. Default: a temporary catalog.")
  private String url = URL_PREFIX;

  @ArgGroup(multiplicity = "0..*")
  private List<Script> scripts = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
  private Format format = Format.TABLE;

  @Option(names = "--timing", description = "Print the time of each statement on standard error.")
  private boolean timing;

  private final InputStream in;
  private final Writer out;
  private final PrintWriter err;
  private final BooleanSupplier onTerminal;
  private volatile @Nullable Connection opened;

  /** One {@code -e} or {@code -f}; as a group they keep the order in which they are given. */
  static final class Script {
    @Option(
        names = {"-e", "--execute"},
        paramLabel = "SQL",
        required = true,
        description = "Run these statements. May be repeated.")
    @Nullable String sql;

    @Option(
        names = {"-f", "--file"},
        paramLabel = "FILE",
        required = true,
        description = "Run the statements of this file; - is standard input. May be repeated.")
    @Nullable Path file;
  }

  Shell(InputStream in, OutputStream out, OutputStream err, BooleanSupplier onTerminal) {
    this.in = in;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    this.err = new PrintWriter(err, true, UTF_8);
    this.onTerminal = onTerminal;
  }

  public static void main(String[] args) {
    // System.out hides write errors, and a query would run on after its reader has gone.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    Shell shell = new Shell(System.in, out, System.err, InteractiveSession::onTerminal);
    Runtime.getRuntime().addShutdownHook(new Thread(shell::closeAtExit));
    System.exit(shell.run(args));
  }

  /** A signal would otherwise leave a temporary catalog, or the scratch folder of a COPY. */
  private void closeAtExit() {
    Connection connection = opened;
    if (connection == null) {
      return;
    }
    Thread closer =
        new Thread(
            () -> {
              try {
                connection.close();
              } catch (SQLException e) {
                new Messages(err).error(e);
              }
            });
    closer.start();
    try {
      closer.join(MAX_CLOSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the exit status. */
  int run(String... args) {
    CommandLine commandLine =
        new CommandLine(this)
            .addSubcommand(new Serve(new PrintWriter(out, true), new Messages(err)))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(out, true))
            .setErr(err);
    String version = Shell.class.getPackage().getImplementationVersion();
    commandLine
        .getCommandSpec()
        .version("Lance JDBC " + Objects.requireNonNullElse(version, "(unpackaged)"));
    return commandLine.execute(args);
  }

  @Override
  public Integer call() {
    Messages messages = new Messages(err);
    try (Connection connection =
        DriverManager.getConnection(url.startsWith("jdbc:") ? url : URL_PREFIX + url)) {
      opened = connection;
      messages.warnings(connection.getWarnings());
      connection.clearWarnings();
      boolean terminal = onTerminal.getAsBoolean();
      StatementRunner runner = new StatementRunner(connection, format, out, messages, terminal);
      runner.setTiming(timing || (terminal && scripts.isEmpty()));
      if (!scripts.isEmpty()) {
        for (Script script : scripts) {
          runScript(script, runner);
        }
      } else if (terminal) {
        InteractiveSession.runOnSystemTerminal(runner, messages);
      } else {
        runner.runAll(decode(in));
      }
      rollBackWithWarning(connection, messages);
      return ExitCode.OK;
    } catch (SQLException e) {
      messages.error(e);
    } catch (CharacterCodingException e) {
      messages.error("The script is not UTF-8 text.");
    } catch (IOException e) {
      messages.error(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
    return ExitCode.SOFTWARE;
  }

  /** JDBC cannot ask whether BEGIN has run, but ROLLBACK warns if it has not. */
  private static void rollBackWithWarning(Connection connection, Messages messages)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("ROLLBACK");
      if (statement.getWarnings() == null) {
        messages.warnings(new SQLWarning("The transaction had no COMMIT, and was rolled back."));
      }
    }
  }

  private void runScript(Script script, StatementRunner runner) throws SQLException, IOException {
    Path file = script.file;
    if (file == null) {
      runner.runAll(new StringReader(Objects.requireNonNull(script.sql)));
    } else if (file.toString().equals("-")) {
      runner.runAll(decode(in));
    } else if (Files.isDirectory(file) || !Files.isReadable(file)) {
      throw new IOException("Cannot read the file " + file + ".");
    } else {
      try (Reader reader = decode(Files.newInputStream(file))) {
        runner.runAll(reader);
      }
    }
  }

  /** Fails on malformed bytes, where a plain reader would alter the script's literals. */
  private static Reader decode(InputStream bytes) {
    return new InputStreamReader(bytes, UTF_8.newDecoder());
  }
}
