package io.lancejdbc.command.settings;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The settings with which PostgreSQL's scripts begin. Each takes only the values that describe what
 * the driver does anyway.
 */
final class PostgresSettings {
  private PostgresSettings() {}

  /** Tells whether a name is one of them, and fails if its value asks for something else. */
  static boolean accepts(String name, @Nullable String value) {
    List<String> values = values(name.toLowerCase(Locale.ROOT));
    if (values == null) {
      return false;
    }
    if (value != null && !values.isEmpty() && !values.contains(value.toLowerCase(Locale.ROOT))) {
      throw SqlState.NOT_SUPPORTED
          .error("Setting " + name + " is always " + SqlText.string(values.get(0)))
          .about(name);
    }
    return true;
  }

  /** Returns no values for a setting of something that does not exist here, which takes any. */
  private static @Nullable List<String> values(String name) {
    return switch (name) {
      case "statement_timeout", "transaction_timeout", "idle_in_transaction_session_timeout" ->
          List.of("0");
      case "client_encoding" -> List.of("utf8", "utf-8", "unicode");
      case "standard_conforming_strings" -> List.of("on", "true");
      case "default_with_oids" -> List.of("off", "false");
      case "default_tablespace" -> List.of("");
      case "default_table_access_method" -> List.of("heap");
      // A search always goes on until it has its rows, and Lance sizes its own builds.
      case "hnsw.iterative_scan",
          "hnsw.max_scan_tuples",
          "hnsw.scan_mem_multiplier",
          "ivfflat.iterative_scan",
          "ivfflat.max_probes",
          "maintenance_work_mem",
          "max_parallel_maintenance_workers" ->
          List.of();
      // These steer PostgreSQL's planner, and change no result.
      case "enable_seqscan",
          "enable_bitmapscan",
          "enable_sort",
          "jit",
          "max_parallel_workers",
          "max_parallel_workers_per_gather",
          "min_parallel_table_scan_size",
          "parallel_setup_cost",
          "random_page_cost",
          "work_mem" ->
          List.of();
      case "check_function_bodies",
          "client_min_messages",
          "escape_string_warning",
          "row_security",
          "xmloption" ->
          List.of();
      default -> null;
    };
  }
}
