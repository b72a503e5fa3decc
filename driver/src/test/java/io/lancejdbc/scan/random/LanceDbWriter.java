package io.lancejdbc.scan.random;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes with LanceDB, in a Node process. */
final class LanceDbWriter implements TableWriter {
  private static final Path SCRIPT = Path.of("..", "src", "test", "lancedb", "writer.mjs");

  private final Path input;
  private final Process node;
  private final BufferedReader answers;

  LanceDbWriter(Path directory) throws IOException {
    input = directory.resolve("input.arrow");
    node =
        new ProcessBuilder("node", SCRIPT.toString(), directory.toString(), input.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    answers = node.inputReader(StandardCharsets.UTF_8);
  }

  @Override
  public void create(String table, Input rows, String version, boolean stableRowIds)
      throws IOException {
    Files.write(input, rows.toFile());
    ask("create", table, version, String.valueOf(stableRowIds));
  }

  @Override
  public void append(String table, Input rows) throws IOException {
    Files.write(input, rows.toFile());
    ask("append", table);
  }

  @Override
  public void delete(String table, String filter) throws IOException {
    ask("delete", table, filter);
  }

  @Override
  public void addColumn(String table, String column, String expression) throws IOException {
    ask("addColumn", table, column, expression);
  }

  @Override
  public void dropColumn(String table, String column) throws IOException {
    ask("dropColumn", table, column);
  }

  @Override
  public void index(String table, String column) throws IOException {
    ask("index", table, column);
  }

  @Override
  public void close() {
    node.destroy();
  }

  private void ask(String... request) throws IOException {
    OutputStream requests = node.getOutputStream();
    requests.write(Leaves.utf8(String.join("\t", request) + "\n"));
    requests.flush();
    String answer = answers.readLine();
    if (!"done".equals(answer)) {
      throw new IOException("LanceDB answered " + List.of(request) + " with " + answer);
    }
  }
}
