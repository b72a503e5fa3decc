package io.lancejdbc.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the SQL blocks of each page in order, without their [optional parts], after the script of
 * the page's name in {@code manual}.
 */
final class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```sql\n(.*?)```");
  private static final Pattern STATEMENT = Pattern.compile("(?:'[^']*'|[^';])+");
  private static final Pattern OPTIONAL = Pattern.compile("\\s\\[(?!\\d)[^\\[\\]]*]| \\| [A-Z]+");
  private static final Pattern PLACE =
      Pattern.compile("'(?:\\w+:/+|/)?([^'\\s]+\\.(?:lance|csv|gz|txt|parquet|json))'");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]+))?\\)");

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      Stream<Path> front = Stream.of("../README.md", "../CONTRIBUTING.md").map(Path::of);
      return Stream.concat(front, docs.sorted()).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesRun(Path page) throws IOException, SQLException {
    Files.createDirectories(folder.resolve("events/2026"));
    String name = page.getFileName().toString().replace(".md", ".sql");
    Path setUp = Path.of("src/test/resources/manual", name);
    try (Connection connection = Sql.connect(Files.createDirectory(folder.resolve("catalog")))) {
      if (Files.exists(setUp)) {
        run(connection, Files.readString(setUp));
      }
      for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
        run(connection, withoutOptionalParts(block.group(1).replaceAll("--.*", "")));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "");
    for (MatchResult link : LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("headings of %s", target).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static String withoutOptionalParts(String sql) {
    String shorter = OPTIONAL.matcher(sql).replaceAll("");
    return shorter.equals(sql) ? sql : withoutOptionalParts(shorter);
  }

  private void run(Connection connection, String script) {
    String local =
        PLACE
            .matcher(script)
            .replaceAll(
                place -> Matcher.quoteReplacement("'" + folder.resolve(place.group(1)) + "'"));
    STATEMENT
        .matcher(local)
        .results()
        .map(MatchResult::group)
        .filter(sql -> !sql.isBlank())
        .forEach(
            sql ->
                assertThatCode(() -> execute(connection, sql)).as(sql).doesNotThrowAnyException());
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      ParameterMetaData parameters = statement.getParameterMetaData();
      for (int i = 1; i <= parameters.getParameterCount(); i++) {
        boolean vector = parameters.getParameterType(i) == Types.ARRAY;
        statement.setObject(i, vector ? new float[] {1, 1} : "1");
      }
      if (statement.execute()) {
        Sql.rows(statement.getResultSet());
      }
    }
  }
}
