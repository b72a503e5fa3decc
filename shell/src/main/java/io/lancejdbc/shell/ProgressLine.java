package io.lancejdbc.shell;

import io.lancejdbc.api.LanceProgress;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * The output of one statement, with a line that shows its progress while nothing else is written.
 * Closing it takes the line away and leaves the output open.
 */
final class ProgressLine extends Writer {
  private static final String HINT = "; Ctrl-C cancels";
  private static final int WIDTH = 80;
  private static final long TICK_MILLIS = 1000;

  private final Writer out;
  private final LanceProgress source;
  private @Nullable Timer timer;
  private int seconds;
  private int shownWidth;
  private boolean atLineStart = true;
  private boolean written;
  private boolean closed;

  ProgressLine(Writer out, LanceProgress source) {
    this.source = source;
    this.out = out;
  }

  void start() {
    timer = new Timer("lance-sql-progress", true);
    timer.scheduleAtFixedRate(
        new TimerTask() {
          @Override
          public void run() {
            try {
              tick();
            } catch (IOException e) {
              // The statement's next write to the output fails too, and reports it.
              cancel();
            }
          }
        },
        TICK_MILLIS,
        TICK_MILLIS);
  }

  /** Notes that a second has passed. */
  synchronized void tick() throws IOException {
    seconds++;
    if (!closed && atLineStart && !written) {
      String line = describe(source.progress());
      out.write('\r' + line + " ".repeat(Math.max(0, shownWidth - line.length())));
      shownWidth = line.length();
      out.flush();
    }
    written = false;
  }

  @Override
  public synchronized void write(char[] text, int offset, int length) throws IOException {
    if (length > 0) {
      erase();
      out.write(text, offset, length);
      atLineStart = text[offset + length - 1] == '\n';
      written = true;
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    out.flush();
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (timer != null) {
      timer.cancel();
    }
    erase();
    out.flush();
  }

  /** Stays within 80 columns, because a line that wraps cannot be erased. */
  private String describe(LanceProgress.Report report) {
    StringJoiner facts = new StringJoiner(", ");
    report.fraction().ifPresent(done -> facts.add((int) (100 * done) + "%"));
    if (report.phase().isEmpty() && report.rowsRead() > 0) {
      facts.add(String.format(Locale.ROOT, "%,d rows read", report.rowsRead()));
    }
    if (report.phase().isEmpty() && report.rowsWritten() > 0) {
      facts.add(
          String.format(
              Locale.ROOT,
              "%,d %swritten",
              report.rowsWritten(),
              report.rowsRead() > 0 ? "" : "rows "));
    }
    String line =
        (report.phase().isEmpty() ? "Running" : report.phase())
            + " for "
            + seconds
            + (facts.length() == 0 ? " s" : " s: " + facts);
    return line.length() + HINT.length() < WIDTH ? line + HINT : line;
  }

  private void erase() throws IOException {
    if (shownWidth > 0) {
      out.write('\r' + " ".repeat(shownWidth) + '\r');
      shownWidth = 0;
    }
  }
}
