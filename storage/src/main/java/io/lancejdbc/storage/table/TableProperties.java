package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.config.PropertyText;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a table: the entries of Lance's config, and SQL's names for some of them. */
public final class TableProperties {

  private static final String CLEANUP = "lance.auto_cleanup.";
  private static final String INTERVAL = CLEANUP + "interval";
  private static final String OLDER_THAN = CLEANUP + "older_than";
  private static final String RETAIN_VERSIONS = CLEANUP + "retain_versions";
  private static final String REFERENCED_BRANCH = CLEANUP + "referenced_branch";

  /** Lance's own number of commits between two clean-ups. */
  private static final String DEFAULT_INTERVAL = "20";

  private static final int MAX_COUNT = 999_999_999;

  private TableProperties() {}

  /** Returns the settings by name. */
  public static Map<String, String> shown(Map<String, String> config) {
    Map<String, String> shown = new TreeMap<>(config);
    String rows = shown.remove(TableOptions.ROWS_PER_FILE_KEY);
    if (rows != null) {
      shown.put(TableOptions.ROWS_PER_FILE, rows);
    }
    Duration retain = retain(config);
    if (retain != null) {
      shown.put(TableOptions.RETAIN, Periods.format(retain));
    }
    return shown;
  }

  /** Returns how long a config keeps a version; null if no period ends it. */
  public static @Nullable Duration retain(Map<String, String> config) {
    String period = config.get(OLDER_THAN);
    return period == null || !config.containsKey(INTERVAL) ? null : Periods.parse(period);
  }

  /**
   * Checks settings, and returns the entries of a config that they change. On both sides, a null
   * value removes its key.
   */
  public static Map<String, @Nullable String> edits(
      Map<String, @Nullable String> written, Map<String, String> config) {
    Map<String, @Nullable String> edits = new TreeMap<>();
    written.forEach(
        (name, value) -> {
          String key = key(name);
          if (edits.containsKey(key)) {
            throw SqlState.SYNTAX_ERROR.error("Option " + name + " is given twice");
          }
          edits.put(key, value == null ? null : stored(key, name, value));
        });
    if (edits.containsKey(INTERVAL)
        || edits.containsKey(OLDER_THAN)
        || edits.containsKey(RETAIN_VERSIONS)) {
      settleInterval(edits, config);
    }
    edits.entrySet().removeIf(edit -> Objects.equals(edit.getValue(), config.get(edit.getKey())));
    return edits;
  }

  /** Lance cleans up only with an interval, and with that alone removes every earlier version. */
  private static void settleInterval(
      Map<String, @Nullable String> edits, Map<String, String> config) {
    boolean limited =
        Stream.of(OLDER_THAN, RETAIN_VERSIONS)
            .anyMatch(key -> edits.getOrDefault(key, config.get(key)) != null);
    if (!edits.containsKey(INTERVAL)) {
      edits.put(INTERVAL, limited ? config.getOrDefault(INTERVAL, DEFAULT_INTERVAL) : null);
    } else if (!limited && edits.get(INTERVAL) != null) {
      throw SqlState.INVALID_ARGUMENT
          .error("With " + INTERVAL + " alone, Lance would remove all earlier versions")
          .withRemedy("set " + TableOptions.RETAIN + " too");
    }
  }

  private static String key(String name) {
    if (name.isBlank()) {
      throw SqlState.INVALID_ARGUMENT.error("A property needs a name");
    }
    String option = TableOptions.option(name);
    if (option == null) {
      return name;
    }
    return switch (option) {
      case TableOptions.RETAIN -> OLDER_THAN;
      case TableOptions.ROWS_PER_FILE -> TableOptions.ROWS_PER_FILE_KEY;
      default ->
          throw SqlState.NOT_SUPPORTED
              .error("The " + option + " of a table cannot change")
              .withRemedy("copy it with CREATE TABLE AS");
    };
  }

  /** Lance fails on a value that it cannot parse, so each is stored in its own spelling. */
  private static String stored(String key, String name, String value) {
    return switch (key) {
      case OLDER_THAN -> Periods.format(period(name, value)).replace(" ", "");
      case INTERVAL, RETAIN_VERSIONS, TableOptions.ROWS_PER_FILE_KEY ->
          String.valueOf(PropertyText.count(name, value, MAX_COUNT));
      case REFERENCED_BRANCH -> String.valueOf(PropertyText.flag(name, value));
      default -> value;
    };
  }

  static Duration period(String name, String text) {
    Duration period = Periods.parse(text);
    if (period == null) {
      throw PropertyText.invalid(name, text, "a period such as '7 days' or '12 hours'");
    }
    return period;
  }
}
