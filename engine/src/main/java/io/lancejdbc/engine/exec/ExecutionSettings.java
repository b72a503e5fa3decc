package io.lancejdbc.engine.exec;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The connection's settings as one execution sees them.
 *
 * @param zone the zone in which instants are shown and cast
 * @param schema the JDBC name of the current schema
 * @param synchronous whether a local commit is on disk before it is acknowledged
 * @param fileAccess whether files outside the catalog may be read
 * @param property gives the value of a property by its name, and fails for an unknown one
 */
public record ExecutionSettings(
    ZoneId zone,
    String schema,
    int threads,
    long memoryLimit,
    Path tempDirectory,
    String user,
    boolean synchronous,
    boolean fileAccess,
    Function<String, @Nullable String> property) {
  /** The name that SQL shows for every catalog. */
  public static final String CATALOG = "lance";

  /** Creates the settings of internal work that belongs to no connection. */
  public ExecutionSettings(
      ZoneId zone, String schema, int threads, long memoryLimit, Path tempDirectory) {
    this(zone, schema, threads, memoryLimit, tempDirectory, "", true, true, name -> null);
  }

  ExecutionSettings withThreads(int count) {
    return new ExecutionSettings(
        zone, schema, count, memoryLimit, tempDirectory, user, synchronous, fileAccess, property);
  }
}
