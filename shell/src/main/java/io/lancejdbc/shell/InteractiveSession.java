package io.lancejdbc.shell;

import io.lancejdbc.api.LanceScript;
import java.io.Console;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Locale;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The prompt: line editing, history, and Ctrl-C that cancels a query but keeps the session. */
final class InteractiveSession {
  private static final String HELP =
      """
      End a statement with a semicolon. Try SHOW SCHEMAS; SHOW TABLES; DESCRIBE t;
        \\format table|csv|json   change how results are printed
        \\timing [on|off]         show or hide the time of each statement
        \\help                    show this text
        \\quit                    leave; so does Ctrl-D
      Tab completes keywords, names and paths. Ctrl-R searches the history.
      Ctrl-C cancels the running query or clears the line.
      """;

  private final StatementRunner runner;
  private final Messages messages;
  private final Terminal terminal;
  private final LineReader reader;

  InteractiveSession(StatementRunner runner, Messages messages, Terminal terminal, Path history) {
    this.runner = runner;
    this.messages = messages;
    this.terminal = terminal;
    this.reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(InteractiveSession::parse)
            .completer(new SqlCompleter(runner.connection()))
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.INSERT_TAB, true)
            .build();
    if (createPrivately(history)) {
      reader.setVariable(LineReader.HISTORY_FILE, history);
    }
  }

  /** Tells whether standard input and standard output are both a terminal. */
  @SuppressWarnings("SystemConsoleNull")
  static boolean onTerminal() {
    Console console = System.console();
    if (console == null) {
      return false;
    }
    try {
      // JDK 22 to 24 give a console for pipes too, and JDK 17 lacks this method.
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  static void runOnSystemTerminal(StatementRunner runner, Messages messages) throws IOException {
    Path history = Path.of(System.getProperty("user.home"), ".lance_sql_history");
    try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
      new InteractiveSession(runner, messages, terminal, history).run();
    }
  }

  void run() throws IOException {
    terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
    say("Lance SQL. End statements with a semicolon; \\help lists the commands.\n");
    boolean open = true;
    while (open) {
      try {
        open = handle(reader.readLine("lance> "));
      } catch (SQLException e) {
        messages.error(e);
      } catch (UserInterruptException expected) {
        // Ctrl-C at the prompt drops the line.
      } catch (EndOfFileException e) {
        open = false;
      }
    }
  }

  /** Returns false if the input ends the session. */
  private boolean handle(String input) throws SQLException, IOException {
    if (!isCommand(input)) {
      runner.runAll(new StringReader(input));
      return true;
    }
    String command = input.toLowerCase(Locale.ROOT).replaceAll("[\\s;.\\\\]+", " ").strip();
    switch (command) {
      case "q", "quit", "exit" -> {
        return false;
      }
      case "?", "h", "help" -> say(HELP);
      case "format table" -> runner.setFormat(Format.TABLE);
      case "format csv" -> runner.setFormat(Format.CSV);
      case "format json" -> runner.setFormat(Format.JSON);
      case "timing" -> setTiming(!runner.isTiming());
      case "timing on" -> setTiming(true);
      case "timing off" -> setTiming(false);
      default -> messages.error("Unknown command " + input.strip() + ". Try \\help.");
    }
    return true;
  }

  private void setTiming(boolean on) {
    runner.setTiming(on);
    say(on ? "Timing is on.\n" : "Timing is off.\n");
  }

  private void say(String text) {
    terminal.writer().print(text);
    terminal.flush();
  }

  /** No statement begins with a dot, as the commands of other shells do. */
  private static boolean isCommand(String input) {
    return input.strip().matches("(?is)[\\\\.].*|(quit|exit|help)\\s*;?");
  }

  /** Makes Enter start a new line of the same statement until the statement has its semicolon. */
  private static ParsedLine parse(String input, int cursor, Parser.ParseContext context) {
    if (context == Parser.ParseContext.ACCEPT_LINE
        && !isCommand(input)
        && !LanceScript.split(input).stream().allMatch(LanceScript.Part::terminated)) {
      throw new EOFError(-1, cursor, "The statement has no semicolon yet");
    }
    return TypedName.at(input, cursor);
  }

  /** Statements can hold secrets. Returns false if there can be no history file. */
  private static boolean createPrivately(Path history) {
    try {
      if (history.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            history,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        // On Windows it inherits the permissions of the user's profile.
        Files.createFile(history);
      }
      return true;
    } catch (FileAlreadyExistsException e) {
      return Files.isWritable(history);
    } catch (IOException e) {
      return false;
    }
  }
}
