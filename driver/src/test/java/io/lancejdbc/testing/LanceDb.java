package io.lancejdbc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** LanceDB in a Node process, which does the actions of {@code turns.mjs} in a directory. */
public final class LanceDb implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path SCRIPT = Path.of("../src/test/lancedb/turns.mjs");

  private final Process process;
  private final PrintStream requests;
  private final BufferedReader answers;

  public LanceDb(Path catalog) throws IOException {
    ProcessBuilder node = new ProcessBuilder("node", SCRIPT.toString(), catalog.toString());
    node.environment().put("LANCEDB_LOG", "error");
    process = node.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    answers = process.inputReader(UTF_8);
  }

  /** Returns an action's result, and throws LanceDB's failure as an IOException. */
  public JsonNode ask(String action, Object... namesAndValues) throws IOException {
    Map<Object, Object> request = new HashMap<>(Map.of("action", action));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      request.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    requests.println(JSON.writeValueAsString(request));
    String line = answers.readLine();
    assertThat(line).as("LanceDB's answer to " + action).isNotNull();
    JsonNode answer = JSON.readTree(line);
    if (answer.has("error")) {
      throw new IOException("LanceDB failed in " + action + ": " + answer.get("error").asText());
    }
    return answer.path("value");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
