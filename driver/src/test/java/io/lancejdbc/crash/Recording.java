package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A run of a script in a traced JVM: what it did to the disk, and what each step made of that. */
final class Recording {
  private final Path folder;
  private final Disk disk;
  private final List<Span> spans = new ArrayList<>();
  private int copies;

  /** A step that began after one moment, with the catalog's facts before and after it. */
  record Span(
      List<String> statements,
      int start,
      List<Trace.Answer> answers,
      List<String> before,
      List<String> after) {
    int end() {
      return answers.get(answers.size() - 1).moment();
    }
  }

  Recording(Path scratch, List<List<String>> script, String synchronous) throws Exception {
    folder = scratch.toRealPath();
    Path catalog = Files.createDirectory(nextCopy());
    disk = new Disk(catalog);
    Path trace = folder.resolve("trace");
    List<List<String>> facts = run(script, catalog, synchronous, trace);
    List<Trace.Answer> answers =
        Trace.replay(trace, disk, 1 + script.stream().mapToInt(List::size).sum());
    for (int step = 0, next = 1; step < script.size(); next += script.get(step++).size()) {
      List<String> statements = script.get(step);
      Span span =
          new Span(
              statements,
              answers.get(next - 1).moment(),
              answers.subList(next, next + statements.size()),
              facts.get(step),
              facts.get(step + 1));
      if (span.end() > span.start() + 1 || !span.before().equals(span.after())) {
        spans.add(span);
      }
    }
    Path whole = nextCopy();
    disk.restore(disk.now(), 1, 1, new Random(0), whole);
    assertThat(sizes(whole)).as("the files by the trace").isEqualTo(sizes(catalog));
    delete(catalog);
  }

  /** Returns the steps that touched the disk. */
  List<Span> spans() {
    return spans;
  }

  /** Returns a new folder with what a power cut at some moment leaves. */
  Path cut(int moment, Random random) throws IOException {
    double[] chances = {0, 0.5, 0.9, 1};
    Path copy = nextCopy();
    disk.restore(moment, chances[random.nextInt(4)], chances[random.nextInt(3)], random, copy);
    return copy;
  }

  static void delete(Path catalog) throws IOException {
    MoreFiles.deleteRecursively(catalog, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private static List<List<String>> run(
      List<List<String>> script, Path catalog, String synchronous, Path trace)
      throws IOException, InterruptedException, SQLException {
    List<List<String>> facts = new ArrayList<>();
    try (Writer writer = new Writer(Trace.launcher(trace));
        Connection connection = Sql.connect(catalog)) {
      writer.connect(catalog + "?synchronous=" + synchronous);
      facts.add(CatalogFacts.of(connection));
      for (List<String> step : script) {
        if (step.size() == 1) {
          writer.run(step);
        } else {
          writer.runTogether(step);
        }
        facts.add(CatalogFacts.of(connection));
      }
      // The last answer is in the trace once the JVM has gone on to give another.
      writer.run(List.of("SHOW SCHEMAS"));
    }
    return facts;
  }

  /** No cache of this process knows a new path. */
  private Path nextCopy() {
    return folder.resolve("catalog" + Strings.padStart(String.valueOf(copies++), 7, '0'));
  }

  private static Map<Path, Long> sizes(Path catalog) throws IOException {
    Map<Path, Long> sizes = new TreeMap<>();
    for (Path path : FolderContents.of(catalog).keySet()) {
      sizes.put(catalog.relativize(path), Files.isDirectory(path) ? -1 : Files.size(path));
    }
    return sizes;
  }
}
