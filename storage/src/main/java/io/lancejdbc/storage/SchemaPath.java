package io.lancejdbc.storage;

import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A schema, as the levels of its namespace below the root. */
public record SchemaPath(List<String> levels) {
  public static final String ROOT_NAME = "main";
  public static final SchemaPath ROOT = new SchemaPath(List.of());

  public SchemaPath {
    levels = List.copyOf(levels);
  }

  public boolean isRoot() {
    return levels.isEmpty();
  }

  public SchemaPath child(String level) {
    List<String> longer = new ArrayList<>(levels);
    longer.add(level);
    return new SchemaPath(longer);
  }

  /**
   * Returns the one name under which JDBC shows this schema: its levels joined by dots, with quotes
   * round a level that would otherwise be misread.
   */
  public String jdbcName() {
    if (isRoot()) {
      return ROOT_NAME;
    }
    StringJoiner name = new StringJoiner(".");
    for (int i = 0; i < levels.size(); i++) {
      String level = levels.get(i);
      boolean quoted =
          level.contains(".") || level.contains("\"") || (i == 0 && level.equals(ROOT_NAME));
      name.add(quoted ? SqlText.quotedName(level) : level);
    }
    return name.toString();
  }

  /** Reads a JDBC name, with or without {@code main} in front; null if the text is not one. */
  public static @Nullable SchemaPath parse(String jdbcName) {
    List<String> levels = new ArrayList<>();
    int start = 0;
    while (true) {
      int end = endOfLevel(jdbcName, start);
      if (end < 0) {
        return null;
      }
      if (jdbcName.charAt(start) == '"') {
        levels.add(jdbcName.substring(start + 1, end - 1).replace("\"\"", "\""));
      } else if (start > 0 || !jdbcName.substring(0, end).equals(ROOT_NAME)) {
        levels.add(jdbcName.substring(start, end));
      }
      if (end == jdbcName.length()) {
        return new SchemaPath(levels);
      }
      start = end + 1;
    }
  }

  /** Returns the position of the first dot outside quotes, or the end; -1 for a malformed level. */
  private static int endOfLevel(String text, int start) {
    boolean quoted = text.startsWith("\"", start);
    boolean inQuotes = false;
    int end = start;
    for (; end < text.length() && (inQuotes || text.charAt(end) != '.'); end++) {
      boolean quote = text.charAt(end) == '"';
      if (quote ? !quoted : quoted && !inQuotes) {
        return -1;
      }
      inQuotes ^= quote;
    }
    return inQuotes || end == start ? -1 : end;
  }

  @Override
  public String toString() {
    return jdbcName();
  }
}
