package io.lancejdbc.session.config;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.config.CatalogUrl;
import io.lancejdbc.storage.config.PropertyText;
import io.lancejdbc.storage.config.Secrets;
import io.lancejdbc.storage.search.NearestRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A connection's URL and properties, checked and immutable. */
public final class ConnectionConfig {
  private static final int MAX_THREADS = 1_024;
  private static final int MAX_PROBES = 65_536;
  private static final int MAX_EF_SEARCH = 10_000;

  /** Tools pass these to every driver; LibreOffice adds {@code type}. */
  private static final Set<String> LOGIN_PROPERTIES = Set.of("user", "password", "type");

  private final CatalogUrl url;
  private final Map<String, String> initial;
  private final CatalogOptions options;
  private final ZoneId zone;
  private final int threads;
  private final long memoryLimit;
  private final Path tempDirectory;
  private final Duration queryTimeout;
  private final Duration lockTimeout;
  private final PushdownMode pushdown;
  private final SharedSnapshot snapshot;
  private final NearestRequest.Effort searchEffort;

  private ConnectionConfig(
      CatalogUrl url, Map<String, String> initial, Map<String, String> values) {
    this.url = url;
    this.initial = initial;
    this.options = new CatalogOptions(url.location(), values);
    Runtime runtime = Runtime.getRuntime();
    this.zone = read(ConnectionProperty.TIME_ZONE, PropertyText::zone, ZoneId.systemDefault());
    this.threads =
        read(
            ConnectionProperty.THREADS,
            (name, text) -> PropertyText.count(name, text, MAX_THREADS),
            runtime.availableProcessors());
    this.memoryLimit =
        read(ConnectionProperty.MEMORY_LIMIT, PropertyText::bytes, runtime.maxMemory() / 2);
    this.tempDirectory = options.tempDirectory();
    this.queryTimeout =
        read(ConnectionProperty.QUERY_TIMEOUT, PropertyText::seconds, Duration.ZERO);
    this.lockTimeout =
        read(ConnectionProperty.LOCK_TIMEOUT, PropertyText::milliseconds, Duration.ZERO);
    this.pushdown =
        PushdownMode.valueOf(
            values
                .getOrDefault(ConnectionProperty.PUSHDOWN.key(), "auto")
                .toUpperCase(Locale.ROOT));
    this.snapshot = read(ConnectionProperty.SNAPSHOT, SharedSnapshot::parse, SharedSnapshot.NONE);
    this.searchEffort =
        new NearestRequest.Effort(
            count(ConnectionProperty.IVFFLAT_PROBES, MAX_PROBES),
            0,
            count(ConnectionProperty.HNSW_EF_SEARCH, MAX_EF_SEARCH));
    options.headers();
    options.maxRequestBytes();
  }

  /** Reads a URL and the properties that it does not itself give. An empty value is no value. */
  public static ConnectionConfig parse(String url, @Nullable Properties properties) {
    CatalogUrl parsed = CatalogUrl.parse(url);
    Map<String, String> given = new TreeMap<>();
    if (properties != null) {
      for (String name : properties.stringPropertyNames()) {
        given.put(PropertyText.canonicalName(name), properties.getProperty(name));
      }
      properties.forEach(
          (name, value) ->
              given.put(PropertyText.canonicalName(name.toString()), value.toString()));
    }
    given.putAll(parsed.properties());
    given.values().removeIf(String::isEmpty);
    given.replaceAll(ConnectionConfig::checked);
    return new ConnectionConfig(parsed, given, given);
  }

  /** Returns one message for each property that nothing reads. */
  public List<String> warnings() {
    if (options.impl() != null) {
      return List.of();
    }
    return initial.keySet().stream()
        .filter(name -> ConnectionProperty.find(name) == null && !LOGIN_PROPERTIES.contains(name))
        .map(name -> unknown(name, "Unknown property " + name + " is ignored"))
        .toList();
  }

  /** Returns the config after SET. Without a value, the property is as it was at connect. */
  public ConnectionConfig with(String name, @Nullable String value) {
    ConnectionProperty property = property(name);
    if (!property.changeable()) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Property " + property.key() + " is fixed for a connection; give it in the URL");
    }
    Map<String, String> values = new HashMap<>(options.properties());
    values.compute(
        property.key(), (key, old) -> value == null ? initial.get(key) : checked(key, value));
    return new ConnectionConfig(url, initial, values);
  }

  /** Returns the property that SET or SHOW names. */
  public static ConnectionProperty property(String name) {
    ConnectionProperty property = ConnectionProperty.find(name);
    if (property == null) {
      throw SqlState.NO_SUCH_OBJECT.error(unknown(name, "Unknown property " + name));
    }
    return property;
  }

  /** Returns the value in force, fit to show: a secret is masked. Null if there is none. */
  public @Nullable String get(ConnectionProperty property) {
    Map<String, String> values = options.properties();
    if (property.secret()) {
      boolean given =
          values.keySet().stream().anyMatch(n -> ConnectionProperty.find(n) == property);
      return given ? Secrets.MASK : null;
    }
    if (property == ConnectionProperty.LOCK_TIMEOUT && !lockTimeout.isZero()) {
      // PostgreSQL's clients expect a unit.
      return lockTimeout.toMillis() + "ms";
    }
    if (values.containsKey(property.key())) {
      return values.get(property.key());
    }
    return switch (property) {
      case TIME_ZONE -> zone.getId();
      case THREADS -> String.valueOf(threads);
      case MEMORY_LIMIT -> (memoryLimit >> 20) + "MB";
      case TEMP_DIRECTORY -> tempDirectory.toString();
      default -> property.defaultValue();
    };
  }

  public String redactedUrl() {
    return url.redacted(
        name ->
            (ConnectionProperty.find(name) != null || name.equals("user"))
                && !Secrets.isSecret(name));
  }

  public CatalogOptions catalogOptions() {
    return options;
  }

  /** Returns the property {@code schema} as it was written. */
  public String schema() {
    return options.properties().getOrDefault(ConnectionProperty.SCHEMA.key(), SchemaPath.ROOT_NAME);
  }

  /** Returns the name that a tool passed, which nothing checks; empty if there is none. */
  public String user() {
    String given = initial.getOrDefault("user", "");
    return given.isEmpty() ? System.getProperty("user.name", "") : given;
  }

  public boolean readOnly() {
    return Boolean.parseBoolean(get(ConnectionProperty.READ_ONLY));
  }

  public boolean fileAccess() {
    return Boolean.parseBoolean(get(ConnectionProperty.FILE_ACCESS));
  }

  public ZoneId zone() {
    return zone;
  }

  int threads() {
    return threads;
  }

  public long memoryLimit() {
    return memoryLimit;
  }

  Path tempDirectory() {
    return tempDirectory;
  }

  /** Returns the limit, or zero for none. */
  public Duration queryTimeout() {
    return queryTimeout;
  }

  /** Returns the limit, or zero for none. */
  public Duration lockTimeout() {
    return lockTimeout;
  }

  public PushdownMode pushdown() {
    return pushdown;
  }

  /** Returns how hard a vector index is searched where the statement does not say. */
  public NearestRequest.Effort searchEffort() {
    return searchEffort;
  }

  public boolean indexUpkeep() {
    return Boolean.parseBoolean(get(ConnectionProperty.INDEX_UPKEEP));
  }

  public SharedSnapshot snapshot() {
    return snapshot;
  }

  public Duration maxStaleness() {
    return read(ConnectionProperty.MAX_STALENESS, PropertyText::seconds, Duration.ZERO);
  }

  /** Tells whether a local commit is on disk before it is acknowledged. */
  public boolean synchronous() {
    return "full".equals(get(ConnectionProperty.SYNCHRONOUS));
  }

  public MultiTableCommit multiTableCommit() {
    return switch (String.valueOf(get(ConnectionProperty.MULTI_TABLE_COMMIT))) {
      case "sequential" -> MultiTableCommit.SEQUENTIAL;
      case "refuse" -> MultiTableCommit.REFUSE;
      default -> MultiTableCommit.ATOMIC;
    };
  }

  /** Tells whether DDL commits an open transaction, and is not refused. */
  public boolean commitsBeforeDefinition() {
    return "commit".equals(get(ConnectionProperty.DDL_IN_TRANSACTION));
  }

  private <T> T read(ConnectionProperty property, BiFunction<String, String, T> reader, T absent) {
    String text = options.properties().get(property.key());
    return text == null ? absent : reader.apply(property.key(), text);
  }

  /** Checks the values that the constructor does not read, and gives choices their one spelling. */
  private int count(ConnectionProperty property, int max) {
    return read(property, (name, text) -> PropertyText.count(name, text, max), 0);
  }

  private static String checked(String name, String value) {
    ConnectionProperty property = ConnectionProperty.find(name);
    if (property == null) {
      return value;
    }
    if (property == ConnectionProperty.CONNECT_TIMEOUT
        || property == ConnectionProperty.READ_TIMEOUT
        || property == ConnectionProperty.MAX_STALENESS) {
      PropertyText.seconds(name, value);
    }
    if (property.choices().contains("true")) {
      return String.valueOf(PropertyText.flag(name, value));
    }
    return property.choices().isEmpty()
        ? value
        : PropertyText.choice(name, value, property.choices().toArray(String[]::new));
  }

  private static String unknown(String name, String message) {
    List<String> known =
        Arrays.stream(ConnectionProperty.values()).map(ConnectionProperty::key).toList();
    int dot = name.indexOf('.');
    String family = dot < 0 ? name : name.substring(0, dot) + ".*";
    return message + "; the nearest is " + Names.nearest(family, known);
  }
}
