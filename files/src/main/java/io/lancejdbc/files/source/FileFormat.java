package io.lancejdbc.files.source;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of data file. */
public enum FileFormat {
  CSV,
  TSV,
  JSON,
  JSONL,
  PARQUET;

  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.([a-z0-9]+)(\\.gz|\\.gzip)?$");
  private static final Set<String> SPREADSHEETS = Set.of("xls", "xlsx", "ods");
  private static final Set<String> FOREIGN =
      Set.of("lance", "zip", "zst", "bz2", "xz", "arrow", "avro", "orc");

  /** Tells whether a path's extension is that of a data file, even one that cannot be read. */
  public static boolean recognizes(String path) {
    String extension = extension(path);
    return named(extension) != null || SPREADSHEETS.contains(extension);
  }

  /** Returns the format that the options name, else that of the extension, else CSV. */
  public static FileFormat of(String path, FileOptions options) {
    String chosen = options.text("format");
    String name = chosen == null ? extension(path) : chosen.toLowerCase(Locale.ROOT);
    FileFormat format = named(name);
    if (format == null
        && (chosen != null || FOREIGN.contains(name) || SPREADSHEETS.contains(name))) {
      throw SqlState.NOT_SUPPORTED.error(
          "The file format "
              + SqlText.string(name)
              + " is not supported; use csv, tsv, json, jsonl or parquet");
    }
    return format == null ? CSV : format;
  }

  /** Tells whether a path's extension is that of a format which has another reader. */
  public boolean contradicts(String path) {
    FileFormat other = named(extension(path));
    return other != null
        && (other.isDelimited() != isDelimited() || (other == PARQUET) != (this == PARQUET));
  }

  public boolean isDelimited() {
    return this == CSV || this == TSV;
  }

  public char usualDelimiter() {
    return this == TSV ? '\t' : ',';
  }

  private static String extension(String path) {
    Matcher extension = EXTENSION.matcher(path);
    return extension.find() ? extension.group(1).toLowerCase(Locale.ROOT) : "";
  }

  private static @Nullable FileFormat named(String name) {
    return switch (name) {
      case "csv", "txt", "psv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "json" -> JSON;
      case "jsonl", "ndjson" -> JSONL;
      case "parquet", "parq", "pq" -> PARQUET;
      default -> null;
    };
  }
}
