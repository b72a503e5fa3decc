package io.lancejdbc.spring;

import io.lancejdbc.LanceDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.util.ClassUtils;

/** The properties that Spring Boot would work out by itself for a database that it knows. */
final class Settings {
  private static final String URL = "spring.datasource.url";
  private static final String REPLACE = "spring.test.database.replace";
  private static final String SCRIPT_MODE = "spring.sql.init.mode";
  private static final String LANCE = "jdbc:lance:";
  private static final String MEMORY = LANCE + "mem:";

  /** The driver runs a batch as one statement. */
  private static final String BATCH_SIZE = "1000";

  private final ConfigurableApplicationContext context;
  private final MutablePropertySources sources;

  Settings(ConfigurableApplicationContext context) {
    this.context = context;
    this.sources = context.getEnvironment().getPropertySources();
  }

  boolean namesLance() {
    return get(URL).startsWith(LANCE);
  }

  boolean namesMemory() {
    return get(URL).startsWith(MEMORY);
  }

  /** Gives a test slice a catalog of its own, where Boot would put H2 in the database's place. */
  void useTestCatalog() {
    // Only @AutoConfigureTestDatabase sets this, and to another value if the test wants H2.
    boolean slice = get("spring.test.database.connection").equalsIgnoreCase("none");
    if (slice && !get(REPLACE).equalsIgnoreCase("none")) {
      PropertySource<?> dynamic = sources.get("Dynamic Test Properties");
      boolean chosenByTest = dynamic != null && dynamic.containsProperty(URL);
      String url = chosenByTest ? get(URL) : MEMORY + UUID.randomUUID();
      sources.addFirst(
          new MapPropertySource("lanceTestCatalog", Map.of(URL, url, REPLACE, "none")));
    }
  }

  /** Adds the values that hold unless the application gives others. */
  void addDefaults() {
    Map<String, Object> defaults = new HashMap<>();
    defaults.put("spring.datasource.driver-class-name", LanceDriver.class.getName());
    defaults.put("spring.jpa.properties.hibernate.jdbc.batch_size", BATCH_SIZE);
    // Run again on a catalog that lasts, the scripts would fail, or repeat or drop its rows.
    if (get(SCRIPT_MODE).isEmpty() && (hasScript("schema") || hasScript("data")) && isEmpty()) {
      defaults.put(SCRIPT_MODE, "always");
    }
    if (namesMemory() && !hasScript("schema") && !hasMigrations()) {
      defaults.put("spring.jpa.hibernate.ddl-auto", "create-drop");
    }
    sources.addLast(new MapPropertySource("lanceDefaults", defaults));
  }

  /** Opens a connection as the pool will. */
  Connection connect() {
    Properties properties = new Properties();
    binder()
        .bind(
            "spring.datasource.hikari.data-source-properties",
            Bindable.mapOf(String.class, String.class))
        .ifBound(properties::putAll);
    try {
      return Objects.requireNonNull(new LanceDriver().connect(get(URL), properties));
    } catch (SQLException e) {
      throw unreachable(e);
    }
  }

  /** Tells whether the current schema has no table yet. */
  private boolean isEmpty() {
    try (Connection connection = connect();
        ResultSet tables = connection.createStatement().executeQuery("SHOW TABLES")) {
      return !tables.next();
    } catch (SQLException e) {
      throw unreachable(e);
    }
  }

  private static CannotGetJdbcConnectionException unreachable(SQLException cause) {
    return new CannotGetJdbcConnectionException("Cannot open the catalog of " + URL, cause);
  }

  private boolean hasScript(String kind) {
    String platform = binder().bind("spring.sql.init.platform", String.class).orElse("all");
    return binder().bind("spring.sql.init." + kind + "-locations", String[].class).isBound()
        || Stream.of(kind, kind + "-" + platform)
            .anyMatch(name -> context.getResource("classpath:" + name + ".sql").exists());
  }

  private boolean hasMigrations() {
    return isUsed("flyway", "org.flywaydb.core.Flyway")
        || isUsed("liquibase", "liquibase.Liquibase");
  }

  private boolean isUsed(String tool, String className) {
    return ClassUtils.isPresent(className, context.getClassLoader())
        && !get("spring." + tool + ".enabled").equalsIgnoreCase("false");
  }

  private String get(String name) {
    return Objects.requireNonNull(binder().bind(name, String.class).orElse(""));
  }

  private Binder binder() {
    return Binder.get(context.getEnvironment());
  }
}
