package io.lancejdbc.session;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ConnectionPropertyTest {
  private static Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:lance:?" + properties);
  }

  private static String show(Connection connection, String property) throws SQLException {
    List<String> row = Sql.rows(connection, "SHOW " + property).get(0);
    return row.get(row.size() - 1);
  }

  @Test
  void theManualHasOneRowForEachProperty() throws IOException {
    List<String> rows =
        Files.readAllLines(Path.of("../docs/connecting.md")).stream()
            .filter(line -> line.matches("\\| `[a-z0-9_.*]+` \\|.*\\| (yes|no) \\|.*"))
            .toList();
    assertThat(rows).hasSameSizeAs(ConnectionProperty.values());
    for (ConnectionProperty property : ConnectionProperty.values()) {
      assertThat(rows.get(property.ordinal()))
          .startsWith(
              "| `"
                  + property.key()
                  + "` | "
                  + (property.defaultValue() == null ? "" : "`" + property.defaultValue() + "` |"))
          .contains(property.changeable() ? "| yes |" : "| no |");
    }
  }

  @Test
  void theUrlWinsOverProperties() throws SQLException {
    Properties defaults = new Properties();
    defaults.setProperty("memory_limit", "1.5 GiB");
    Properties properties = new Properties(defaults);
    properties.setProperty("time_zone", "UTC");
    properties.put("threads", 3);
    properties.setProperty("pushdown", "");
    try (Connection connection =
        DriverManager.getConnection("jdbc:lance:?TIME_ZONE=+05%3A30&&", properties)) {
      assertThat(show(connection, "time_zone")).isEqualTo("+05:30");
      assertThat(show(connection, "threads")).isEqualTo("3");
      assertThat(show(connection, "pushdown")).isEqualTo("auto");
    }
    assertThat(ConnectionConfig.parse("jdbc:lance:", properties).memoryLimit()).isEqualTo(3L << 29);
  }

  @Test
  void setChangesAndResetRestores() throws SQLException {
    try (Connection connection = connect("pushdown=NEVER")) {
      Sql.execute(connection, "SET pushdown = 'always'");
      assertFails("22023", () -> Sql.execute(connection, "SET pushdown = 'sometimes'"));
      assertThat(show(connection, "pushdown")).isEqualTo("always");
      Sql.execute(connection, "RESET pushdown");
      assertThat(show(connection, "pushdown")).isEqualTo("never");
      assertFails("22023", () -> Sql.execute(connection, "SET read_only = false"))
          .hasMessageContaining("URL");
      assertFails("42704", () -> Sql.execute(connection, "SET thread = 1"))
          .hasMessageContaining("threads");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create=maybe",
        "threads=0",
        "threads=two",
        "memory_limit=lots",
        "memory_limit=0",
        "time_zone=Mars/Olympus",
        "read_timeout=-1",
        "query_timeout=1e99",
        "max_staleness=x",
        "pushdown=yes"
      })
  void aBadValueNamesItsProperty(String pair) {
    assertFails("22023", () -> connect(pair))
        .hasMessageContaining(pair.substring(0, pair.indexOf('=')));
  }

  @Test
  void aModeThatTheDriverLacksIsRefused() {
    assertFails("0A000", () -> connect("data_access=server"));
  }

  @ParameterizedTest
  @CsvSource({
    "readOnly, read_only",
    "timezone, time_zone",
    "storge.region, storage.*",
    "authToken, auth_token"
  })
  void anUnknownPropertyWarnsWithTheNearest(String name, String nearest) throws SQLException {
    try (Connection connection = connect(name + "=hunter2")) {
      assertThat(connection.getWarnings().getMessage())
          .containsIgnoringCase(name)
          .endsWith(nearest)
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aLoginIsAcceptedQuietly() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:", "ann", "hunter2")) {
      assertThat((Throwable) connection.getWarnings()).isNull();
      assertThat(connection.getMetaData().getUserName()).isEqualTo("ann");
      assertThat(Sql.rows(connection, "SELECT current_user")).containsExactly(List.of("ann"));
    }
  }

  @Test
  void noSecretIsShown() throws SQLException {
    String secrets =
        "auth_token=hunter2&password=hunter2&headers.x-key=hunter2&storage.sas=hunter2&typo=hunter2";
    try (Connection connection = connect("threads=1&storage.region=eu&" + secrets)) {
      assertThat(connection.getMetaData().getURL())
          .isEqualTo(
              "jdbc:lance:?threads=1&storage.region=eu&" + secrets.replace("hunter2", "***"));
      assertThat(Sql.rows(connection, "SHOW ALL").toString())
          .contains("auth_token")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void whatToolsPassUnaskedGivesNoWarning() throws SQLException {
    try (Connection connection = connect("user=ann&password=secret&type=simple")) {
      assertThat((Object) connection.getWarnings()).isNull();
    }
  }
}
