package io.lancejdbc.logic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The start of a script of the corpus. The driver answers to no engine's name, so it runs all that
 * is marked {@code skipif} and nothing that is marked {@code onlyif}.
 *
 * @param skippedQueries those that the script's own conditions withhold
 */
record Script(List<Entry> entries, int skippedQueries) {
  /** Reads until the script ends or has given so many queries. */
  static Script read(String name, int queries) throws IOException {
    var stream = Objects.requireNonNull(Script.class.getResourceAsStream("/test/" + name), name);
    try (var reader = new LineNumberReader(new InputStreamReader(stream, UTF_8))) {
      List<Entry> entries = new ArrayList<>();
      int taken = 0;
      int skipped = 0;
      boolean halted = false;
      boolean withheld = false;
      String line;
      while (taken < queries && (line = reader.readLine()) != null) {
        String[] words = line.split(" +");
        int number = reader.getLineNumber();
        switch (words[0]) {
          case "onlyif" -> withheld = true;
          case "halt" -> {
            halted |= !withheld;
            withheld = false;
          }
          case "statement" -> {
            String sql = String.join("\n", paragraph(reader));
            if (!withheld && !halted) {
              entries.add(new Entry.Command(number, sql, words[1].equals("ok")));
            }
            withheld = false;
          }
          case "query" -> {
            List<String> lines = paragraph(reader);
            if (withheld || halted) {
              skipped++;
            } else {
              entries.add(query(number, words, lines));
              taken++;
            }
            withheld = false;
          }
          case "skipif", "hash-threshold", "" -> {}
          default -> {
            if (!line.startsWith("#")) {
              throw new IOException(name + ":" + number + " is not understood: " + line);
            }
          }
        }
      }
      return new Script(entries, skipped);
    }
  }

  private static Entry.Query query(int number, String[] header, List<String> lines) {
    int rule = lines.contains("----") ? lines.indexOf("----") : lines.size();
    return new Entry.Query(
        number,
        String.join("\n", lines.subList(0, rule)),
        header[1],
        header.length > 2 ? header[2] : "nosort",
        lines.subList(Math.min(rule + 1, lines.size()), lines.size()));
  }

  private static List<String> paragraph(BufferedReader reader) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line = reader.readLine();
        line != null && !line.isBlank();
        line = reader.readLine()) {
      if (!line.startsWith("#")) {
        lines.add(line);
      }
    }
    return lines;
  }
}
