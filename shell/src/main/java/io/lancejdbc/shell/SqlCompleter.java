package io.lancejdbc.shell;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Completes keywords, functions, schemas, tables, paths, and the columns of a statement's tables.
 */
final class SqlCompleter implements Completer {
  private static final List<String> COMMANDS = List.of("\\format", "\\help", "\\quit", "\\timing");
  private static final List<String> STATEMENTS =
      words(
          """
          ALTER BEGIN COMMENT COMMIT COPY CREATE DELETE DESCRIBE DROP EXPLAIN INSERT MERGE OPTIMIZE
          RESET RESTORE ROLLBACK SELECT SET SHOW TRUNCATE UPDATE USE VACUUM VALUES WITH
          """);
  private static final List<String> KEYWORDS =
      words(
          """
          ADD ALL ANALYZE AND AS ASC AVG BETWEEN BIGINT BLOB BOOLEAN BRANCH BRANCHES BY CASE CAST
          COLUMN CONFLICT COUNT CROSS DATE DECIMAL DEFAULT DESC DISTINCT DOUBLE ELSE END EXCEPT
          EXCLUDE EXISTS EXTERNAL FALSE FILTER FROM FULL GROUP HAVING ILIKE IN INDEX INDEXES INNER
          INTEGER INTERSECT INTERVAL INTO IS JOIN KEY LATERAL LEFT LIKE LIMIT MATCHED MAX MIN NOT
          NULL NULLS OFFSET ON OR ORDER OUTER OVER PARTITION PRIMARY QUALIFY REAL RECURSIVE RENAME
          REPLACE RIGHT SCHEMA SCHEMAS SUM TABLE TABLES TAG TAGS TEMP THEN TIME TIMESTAMP
          TIMESTAMPTZ TRUE UNION UNNEST USING VARBINARY VARCHAR VECTOR VERSION VERSIONS VIEW WHEN
          WHERE WINDOW
          """);

  private static final String TABLE_WORD =
      "\\b(?:FROM|JOIN|INTO|UPDATE|TABLE|DESCRIBE|OPTIMIZE|VACUUM|COPY)";
  private static final Pattern AT_STATEMENT = Pattern.compile("(?:^|;)\\s*$");
  private static final Pattern AT_SCHEMA = Pattern.compile("(?i)\\b(?:USE|SCHEMA)\\s+$");
  private static final Pattern AT_TABLE = Pattern.compile("(?i)" + TABLE_WORD + "\\s+$");
  private static final Pattern AT_PATH =
      Pattern.compile("(?i)\\b(?:FROM|JOIN|DESCRIBE|TO|LOCATION|READ_\\w+\\s*\\()\\s*$");

  /** A name that may be a table's, and the word after it, which may be its alias. */
  private static final Pattern TABLE_USE =
      Pattern.compile(
          "(?i)(?:TABLE_WORD\\s|\\b(?:ON|USING)\\s|,)\\s*(NAME(?:\\.NAME)*+)(?=(?:\\s+(?:AS\\s+)?(NAME))?)"
              .replace("TABLE_WORD", TABLE_WORD)
              .replace("NAME", TypedName.IDENTIFIER));

  private final Connection connection;
  private final CatalogNames catalog;

  SqlCompleter(Connection connection) {
    this.connection = connection;
    this.catalog = new CatalogNames(connection);
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    try {
      for (String text : completions(TypedName.at(line.line(), line.cursor()))) {
        boolean whole = !text.endsWith(".") && !text.endsWith("(") && !text.endsWith("/");
        candidates.add(new Candidate(text, text, null, null, null, null, whole));
      }
    } catch (SQLException expected) {
      // Running the statement will report what is wrong with the catalog.
    }
  }

  /** Returns what may replace the name at the cursor. */
  Set<String> completions(TypedName typed) throws SQLException {
    Set<String> found = new TreeSet<>();
    String before = typed.textBefore();
    List<String> qualifier = TypedName.parts(typed.qualifier());
    if (typed.word().contains("'")) {
      if (typed.word().lastIndexOf('\'') == 0 && AT_PATH.matcher(before).find()) {
        addPaths(typed.word().substring(1), found);
      }
    } else if (AT_STATEMENT.matcher(before).find()) {
      addWords(typed.word().startsWith("\\") ? COMMANDS : STATEMENTS, "", typed, found);
    } else if (AT_SCHEMA.matcher(before).find()) {
      addNames(catalog.schemasIn(qualifier), "", typed, found);
    } else if (AT_TABLE.matcher(before).find()) {
      addTables(qualifier, typed, found);
    } else {
      addNames(columns(typed.line(), qualifier), "", typed, found);
      if (found.isEmpty()) {
        addTables(qualifier, typed, found);
      }
      if (!typed.word().isEmpty()) {
        addWords(STATEMENTS, "", typed, found);
        addWords(KEYWORDS, "", typed, found);
        // Hundreds of function names would keep a keyword from completing with one Tab.
        if (found.isEmpty()) {
          addWords(catalog.functions(), "(", typed, found);
        }
      }
    }
    return found;
  }

  /** Adds literals, which stay open after a folder that is not a Lance dataset. */
  private static void addPaths(String begun, Set<String> found) {
    String folder = begun.substring(0, begun.lastIndexOf('/') + 1);
    String prefix = begun.substring(folder.length());
    String home = System.getProperty("user.home");
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(
            Path.of(folder.startsWith("~/") ? home + folder.substring(1) : folder))) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        boolean hidden = prefix.isEmpty() && name.startsWith(".");
        if (name.startsWith(prefix) && !hidden && name.equals(TerminalText.escape(name))) {
          boolean open = Files.isDirectory(entry) && !name.endsWith(".lance");
          found.add("'" + folder + name.replace("'", "''") + (open ? "/" : "'"));
        }
      }
    } catch (IOException | DirectoryIteratorException | InvalidPathException expected) {
      // A path that is not a readable folder has no completions.
    }
  }

  private void addTables(List<String> qualifier, TypedName typed, Set<String> found)
      throws SQLException {
    addNames(catalog.tablesIn(qualifier), "", typed, found);
    addNames(catalog.schemasIn(qualifier), ".", typed, found);
  }

  /** Returns the columns of those tables of the input that a qualifier may mean. */
  private List<String> columns(String input, List<String> qualifier) throws SQLException {
    Set<List<String>> tables = new LinkedHashSet<>();
    Matcher use = TABLE_USE.matcher(input);
    while (use.find()) {
      List<String> table = TypedName.parts(use.group(1));
      List<String> names = TypedName.parts(use.group(1) + " " + Objects.toString(use.group(2), ""));
      if (qualifier.isEmpty()
          || names.stream().anyMatch(qualifier.get(qualifier.size() - 1)::equalsIgnoreCase)) {
        tables.add(table);
      }
    }
    List<String> columns = new ArrayList<>();
    for (List<String> table : tables) {
      columns.addAll(catalog.columnsOf(table));
    }
    return columns;
  }

  private void addNames(List<String> names, String suffix, TypedName typed, Set<String> found)
      throws SQLException {
    String begun = typed.word().substring(typed.qualifier().length());
    boolean quoted = begun.startsWith("\"");
    try (Statement quoter = connection.createStatement()) {
      for (String name : names) {
        if (begins(name, begun.replace("\"", "")) && name.equals(TerminalText.escape(name))) {
          found.add(typed.qualifier() + quoter.enquoteIdentifier(name, quoted) + suffix);
        }
      }
    }
  }

  /** Adds words in the case in which the user has begun. */
  private static void addWords(
      List<String> words, String suffix, TypedName typed, Set<String> found) {
    String begun = typed.word();
    boolean upper = !begun.startsWith("\\") && begun.chars().noneMatch(Character::isLowerCase);
    for (String word : words) {
      if (begins(word, begun)) {
        found.add((upper ? word.toUpperCase(Locale.ROOT) : word.toLowerCase(Locale.ROOT)) + suffix);
      }
    }
  }

  private static boolean begins(String word, String prefix) {
    return word.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }
}
