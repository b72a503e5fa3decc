package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.config.PropertyText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a new table is stored. Null leaves a choice to the driver.
 *
 * @param fileVersion a version of Lance's file format, such as {@code 2.1}
 * @param retain how long a version is kept
 */
public record TableOptions(
    @Nullable String fileVersion,
    @Nullable Integer rowsPerFile,
    @Nullable Boolean stableRowIds,
    @Nullable Duration retain) {
  /** The options of a table that does not tell how it is stored. */
  public static final TableOptions UNKNOWN = new TableOptions(null, null, null, null);

  /** The key of {@link #rowsPerFile} in a dataset's configuration, and in its storage options. */
  public static final String ROWS_PER_FILE_KEY = "lance-jdbc.max_rows_per_file";

  public static final int DEFAULT_ROWS_PER_FILE = 1 << 20;

  static final String ROWS_PER_FILE = "max_rows_per_file";
  static final String RETAIN = "retain";

  private static final String FILE_VERSION = "file_version";

  private static final String STABLE_ROW_IDS = "stable_row_ids";
  private static final List<String> FILE_VERSIONS = List.of("2.0", "2.1", "2.2");
  private static final int MAX_ROWS_PER_FILE = 999_999_999;

  /** Maps the names that Lance's other clients use to the driver's own. */
  private static final Map<String, String> NAMES =
      Map.of(
          FILE_VERSION,
          FILE_VERSION,
          "data_storage_version",
          FILE_VERSION,
          "file_format_version",
          FILE_VERSION,
          ROWS_PER_FILE,
          ROWS_PER_FILE,
          "rows_per_file",
          ROWS_PER_FILE,
          STABLE_ROW_IDS,
          STABLE_ROW_IDS,
          "enable_stable_row_ids",
          STABLE_ROW_IDS,
          RETAIN,
          RETAIN);

  public static boolean isOption(String name) {
    return option(name) != null;
  }

  /** Returns the driver's own name of an option, or null if there is no such option. */
  static @Nullable String option(String name) {
    return NAMES.get(name.toLowerCase(Locale.ROOT));
  }

  /** Returns the settings that a table gets when it is made or replaced; null removes one. */
  public Map<String, @Nullable String> properties() {
    Map<String, @Nullable String> properties = new HashMap<>();
    properties.put(ROWS_PER_FILE, hasUsualFileSize() ? null : String.valueOf(rowsPerFile));
    if (retain != null) {
      properties.put(RETAIN, Periods.format(retain));
    }
    return properties;
  }

  private boolean hasUsualFileSize() {
    return rowsPerFile == null || rowsPerFile == DEFAULT_ROWS_PER_FILE;
  }

  /** Refuses options that differ from these in what the dataset itself records. */
  public void checkAllows(TableOptions wanted) {
    if (wanted.fileVersion != null && !wanted.fileVersion.equals(fileVersion)) {
      throw SqlState.INVALID_DEFINITION.error(
          "The dataset has " + FILE_VERSION + " " + fileVersion);
    }
    if (wanted.stableRowIds != null && !wanted.stableRowIds.equals(stableRowIds)) {
      throw SqlState.INVALID_DEFINITION.error(
          "The dataset has " + STABLE_ROW_IDS + " " + stableRowIds);
    }
    if (wanted.retain != null && !wanted.retain.equals(retain)) {
      throw SqlState.INVALID_DEFINITION
          .error("The dataset has another " + RETAIN)
          .withRemedy("leave it out, and use ALTER TABLE SET");
    }
  }

  /** Returns, as SQL, the options that a new table of these columns would not have anyway. */
  public List<String> unusual(List<TableColumn> columns) {
    List<String> options = new ArrayList<>();
    if (fileVersion != null
        && FILE_VERSIONS.contains(fileVersion)
        && !fileVersion.equals(NewFields.usualVersion(columns))) {
      options.add(FILE_VERSION + " = " + SqlText.string(fileVersion));
    }
    if (!hasUsualFileSize()) {
      options.add(ROWS_PER_FILE + " = " + rowsPerFile);
    }
    if (Boolean.TRUE.equals(stableRowIds)) {
      options.add(STABLE_ROW_IDS + " = true");
    }
    if (retain != null) {
      options.add(RETAIN + " = " + SqlText.string(Periods.format(retain)));
    }
    return options;
  }

  /** Reads the options of a statement, and refuses unknown ones. */
  public static TableOptions parse(Map<String, String> written) {
    Map<String, String> values = new HashMap<>();
    written.forEach(
        (name, value) -> {
          String option = option(name);
          if (option == null) {
            throw SqlState.INVALID_ARGUMENT.error(
                "Unknown option "
                    + SqlText.name(name)
                    + "; a table takes "
                    + String.join(", ", FILE_VERSION, ROWS_PER_FILE, RETAIN, STABLE_ROW_IDS));
          }
          if (values.put(option, value) != null) {
            throw SqlState.SYNTAX_ERROR.error("Option " + option + " is given twice");
          }
        });
    String version = values.get(FILE_VERSION);
    String rows = values.get(ROWS_PER_FILE);
    String stable = values.get(STABLE_ROW_IDS);
    String retain = values.get(RETAIN);
    return new TableOptions(
        version == null || version.equalsIgnoreCase("stable")
            ? null
            : PropertyText.choice(FILE_VERSION, version, FILE_VERSIONS.toArray(String[]::new)),
        rows == null ? null : PropertyText.count(ROWS_PER_FILE, rows, MAX_ROWS_PER_FILE),
        stable == null ? null : PropertyText.flag(STABLE_ROW_IDS, stable),
        retain == null ? null : TableProperties.period(RETAIN, retain));
  }
}
