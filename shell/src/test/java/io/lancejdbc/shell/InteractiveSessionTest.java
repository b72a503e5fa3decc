package io.lancejdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InteractiveSessionTest {
  /** The user presses Ctrl-C on seeing this label. */
  private static final String INTERRUPT_LABEL = "endless";

  @TempDir Path home;

  private final StringWriter err = new StringWriter();

  @Test
  void timingIsSwitchedOnAndOff() throws Exception {
    type("\\timing\nSELECT 1;\n\\timing off\nSELECT 2;\n");

    assertThat(err.toString()).matches("Time: \\d+\\.\\d{3} s\n");
  }

  @Test
  void statementSpansLinesUntilItsSemicolon() throws Exception {
    assertThat(type("SELECT 'a;\n\\b!!'\nAS s;\n")).isEqualTo("s\n\"a;\n\\b!!\"\n");
  }

  @Test
  void sessionOutlivesErrorsAndEndsOnQuit() throws Exception {
    String out = type("SELEC;\n\\nope\n\\format json\nSELECT 1 AS a;\n\\quit\nSELECT 2;\n");

    assertThat(out).isEqualTo("[{\"a\":1}]\n");
    assertThat(err.toString()).contains("Error 42601: ", "Unknown command \\nope");
  }

  @Test
  void commandOfAnotherShellDoesNotSwallowTheNextStatement() throws Exception {
    assertThat(type(".tables\nSELECT 1 AS a;\n.quit\nSELECT 2;\n")).isEqualTo("a\n1\n");
    assertThat(err.toString()).contains("Unknown command .tables");
  }

  @Test
  void interruptCancelsOnlyTheQuery() throws Exception {
    String tables = "orders a, orders b, orders c, orders d, orders e, orders f, orders g";

    String out = type("SELECT a.id AS endless FROM " + tables + ";\nSELECT 1 AS a;\n");

    assertThat(err.toString()).startsWith("Error 57014: ").hasLineCount(1);
    assertThat(out).endsWith("\na\n1\n");
  }

  @Test
  void historyIsKeptPrivately() throws Exception {
    type("SELECT 42;\n");

    Path history = home.resolve("history");
    assertThat(history).content().contains("SELECT 42;");
    assertThat(Files.getPosixFilePermissions(history))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  private String type(String keys) throws IOException, SQLException {
    ByteArrayInputStream in = new ByteArrayInputStream(keys.getBytes(UTF_8));
    try (Terminal terminal = new DumbTerminal(in, OutputStream.nullOutputStream());
        Connection connection = DriverManager.getConnection("jdbc:lance:../examples/shop")) {
      StringWriter out =
          new StringWriter() {
            @Override
            public void write(String text) {
              super.write(text);
              if (text.equals(INTERRUPT_LABEL)) {
                terminal.raise(Terminal.Signal.INT);
              }
            }
          };
      Messages messages = new Messages(new PrintWriter(err));
      StatementRunner runner = new StatementRunner(connection, Format.CSV, out, messages, false);
      new InteractiveSession(runner, messages, terminal, home.resolve("history")).run();
      return out.toString();
    }
  }
}
