package io.lancejdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Properties;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanceDriverTest {
  private final LanceDriver driver = new LanceDriver();

  @Test
  void isFoundAsAService() {
    assertThat(ServiceLoader.load(Driver.class)).hasAtLeastOneElementOfType(LanceDriver.class);
  }

  @Test
  void leavesOtherUrlsToOtherDrivers() throws SQLException {
    assertThat(driver.acceptsURL("jdbc:duckdb:")).isFalse();
    assertThat(driver.connect("jdbc:duckdb:", null)).isNull();
    assertFails("08001", () -> driver.connect(null, null));
  }

  @Test
  void reportsWhatCannotBeOpened(@TempDir Path directory) {
    assertFails("08001", () -> Sql.connect(directory.resolve("missing")))
        .isInstanceOf(SQLNonTransientConnectionException.class)
        .hasMessageContaining("missing");
    assertFails("3F000", () -> Sql.connect(directory, "schema=nope"));
  }

  @Test
  void warnsOfAnUnknownProperty() throws SQLException {
    try (Connection connection = SampleCatalog.connect("treads=2")) {
      assertThat(connection.getWarnings().getMessage()).contains("treads", "threads");
      connection.clearWarnings();
      assertThat((Object) connection.getWarnings()).isNull();
    }
  }

  @Test
  void describesPropertiesThatCanBePassedBack() throws SQLException {
    Properties offered = new Properties();
    for (DriverPropertyInfo info :
        driver.getPropertyInfo("jdbc:lance:?threads=3&auth_token=hush", null)) {
      assertThat(info.description).isNotBlank();
      if (info.value != null) {
        offered.setProperty(info.name, info.value);
      }
    }
    assertThat(offered)
        .containsEntry("threads", "3")
        .containsEntry("pushdown", "auto")
        .doesNotContainKey("auth_token");
    try (Connection connection = driver.connect("jdbc:lance:", offered)) {
      assertThat((Object) connection.getWarnings()).isNull();
    }
  }

  @Test
  void dataSourceConnectsWithItsProperties() throws SQLException {
    LanceDataSource source = new LanceDataSource();
    assertFails("08001", source::getConnection).hasMessageContaining("setUrl");
    source.setUrl("jdbc:lance:" + SampleCatalog.directory());
    source.setProperty("threads", "3");
    source.setLoginTimeout(7);
    try (Connection connection = source.getConnection("ann", "unused")) {
      assertThat((Object) connection.getWarnings()).isNull();
      assertThat(Sql.value(connection, "SHOW threads")).isEqualTo("3");
      assertThat(Sql.value(connection, "SHOW connect_timeout")).isEqualTo("7");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"io.lancejdbc.storage.SharedAllocator", "io.lancejdbc.jdbc.LanceConnection"})
  void everyConnectNamesTheCauseOfAFailedStart(String missing) throws ReflectiveOperationException {
    Driver broken =
        (Driver)
            new LoaderWithout(missing)
                .loadClass(LanceDriver.class.getName())
                .getConstructor()
                .newInstance();
    for (int attempt = 0; attempt < 2; attempt++) {
      assertFails("08001", () -> broken.connect("jdbc:lance:", null))
          .hasMessageContaining(missing.substring(missing.lastIndexOf('.') + 1));
    }
  }

  /** Loads its own copy of the driver, less one class. */
  private static final class LoaderWithout extends ClassLoader {
    private final String missing;

    LoaderWithout(String missing) {
      super(ClassLoader.getPlatformClassLoader());
      this.missing = missing;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (InputStream in =
          LanceDriver.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
        if (in == null || name.equals(missing)) {
          throw new ClassNotFoundException(name);
        }
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
