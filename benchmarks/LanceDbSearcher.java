import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** Searches the driver's tables with LanceDB, in a Node process that times each search itself. */
final class LanceDbSearcher implements Searcher, AutoCloseable {
  private final Process node;
  private final Writer requests;
  private final BufferedReader answers;

  LanceDbSearcher(Path packages, Path catalog) throws IOException {
    node =
        new ProcessBuilder("node", "benchmarks/lancedb.mjs", packages + "", catalog + "")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    requests = node.outputWriter(StandardCharsets.UTF_8);
    answers = node.inputReader(StandardCharsets.UTF_8);
  }

  @Override
  public String name() {
    return "LanceDB";
  }

  @Override
  public Answer nearest(float[] query, boolean filtered, int probes) throws IOException {
    return ask("\"vector\": " + Arrays.toString(query) + ", \"probes\": " + probes, filtered);
  }

  @Override
  public Answer matching(String words, boolean filtered) throws IOException {
    return ask("\"words\": \"" + words + "\"", filtered);
  }

  private Answer ask(String fields, boolean filtered) throws IOException {
    String filter = filtered ? SearchData.FILTER : "";
    requests.write("{" + fields + ", \"filter\": \"" + filter + "\"}\n");
    requests.flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("LanceDB ended without an answer");
    }
    String[] parts = answer.split(" ");
    return new Answer(
        Arrays.stream(parts).skip(1).map(Integer::valueOf).toList(), Double.parseDouble(parts[0]));
  }

  @Override
  public void close() {
    node.destroy();
  }
}
