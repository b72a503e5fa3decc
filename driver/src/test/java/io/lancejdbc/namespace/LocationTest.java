package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The places that a URL, or a path in SQL, can name. */
final class LocationTest {
  @TempDir Path folder;

  private static Connection connect(Object location) throws SQLException {
    return DriverManager.getConnection("jdbc:lance:" + location);
  }

  private static void assertOpens(Object location) throws SQLException {
    try (Connection connection = connect(location)) {
      assertThat(Listings.tables(connection)).as(location.toString()).containsExactly("main t");
      assertThat(Sql.value(connection, "SELECT label FROM main.t")).isEqualTo("row");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lake", "my lake", "a+b", "100%", "a%20b", "#1", "é表", "db.lance"})
  void aDirectoryOpensByEverySpelling(String name) throws Exception {
    Path root = LocalPaths.resolve(folder, name);
    SdkCatalog.writeLabel(folder.resolve("written/t.lance"), "row");
    Files.move(folder.resolve("written"), root);
    assertOpens(folder + "/" + name);
    assertOpens(folder + "/" + name + "/");
    assertOpens(root.toUri());
    assertOpens("file:" + root.toUri().getRawPath());
    assertOpens(root.toUri().getRawPath());
    assertOpens(Path.of("").toAbsolutePath().relativize(folder) + "/" + name);
    assertOpens("~/" + Path.of(System.getProperty("user.home")).relativize(folder) + "/" + name);
  }

  @Test
  void aDatasetIsTheOnlyTableOfMain() throws SQLException {
    SdkCatalog.writeLabel(folder.resolve("t.lance"), "row");
    SdkCatalog.writeLabel(folder.resolve("t"), "row");
    SdkCatalog.writeLabel(folder.resolve("sibling.lance"), "other");
    assertOpens(folder.resolve("t.lance"));
    assertOpens(folder.resolve("t.lance").toUri());
    assertOpens(folder.resolve("t"));
    try (Connection connection = connect(folder.resolve("t.lance"))) {
      assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM sibling"));
    }
  }

  @Test
  void aNamedTemporaryCatalogIsSharedUntilItsLastConnectionCloses() throws Exception {
    String named = "mem:shared?temp_directory=" + folder;
    Connection first = connect(named);
    Sql.execute(first, "CREATE TABLE t AS SELECT 1 AS n");
    try (Connection second = connect(named);
        Connection other = connect("mem:Shared?temp_directory=" + folder)) {
      first.close();
      first.close();
      assertFails("3F000", () -> connect(named + "&schema=missing"));
      assertThat(Sql.value(second, "SELECT n FROM t")).isEqualTo("1");
      assertThat(Listings.tables(other)).isEmpty();
    }
    assertThat(folder).isEmptyDirectory();
    try (Connection again = connect(named)) {
      assertThat(Listings.tables(again)).isEmpty();
    }
    assertFails("08001", () -> connect("mem:shared;DB_CLOSE_DELAY=-1"));
  }

  @Test
  void aTemporaryCatalogIsPrivateAndRemovedAtClose() throws Exception {
    try (Connection first = connect("?temp_directory=" + folder)) {
      Path root;
      try (Stream<Path> entries = Files.list(folder)) {
        root = entries.findFirst().orElseThrow();
      }
      SdkCatalog.writeLabel(root.resolve("t.lance"), "row");
      assertThat(Sql.value(first, "SELECT label FROM t")).isEqualTo("row");
      try (Connection second = connect("?temp_directory=" + folder)) {
        assertThat(Listings.tables(second)).isEmpty();
      }
    }
    assertFails("3F000", () -> connect("?schema=missing&temp_directory=" + folder));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aMissingDirectoryIsMadeOnlyOnRequest() throws SQLException {
    Path root = folder.resolve("a/b");
    assertFails("08001", () -> connect(root))
        .hasMessageContainingAll(root.toString(), "create=true");
    assertFails("08001", () -> connect(folder.resolve("x.lance") + "?create=true"));
    assertThat(folder).isEmptyDirectory();
    try (Connection connection = connect(root + "?create=true")) {
      assertThat(Listings.tables(connection)).isEmpty();
    }
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void aFileOrAVanishedDirectoryIsAnErrorAndNotAnEmptyCatalog() throws IOException, SQLException {
    Path file = Files.writeString(folder.resolve("file"), "text");
    assertFails("08001", () -> connect(file));
    assertFails("08001", () -> connect(file + "/below?create=true"));
    Path root = Files.createDirectory(folder.resolve("lake"));
    try (Connection connection = connect(root)) {
      Files.delete(root);
      assertFails("58030", () -> Listings.tables(connection));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ftp://127.0.0.1/x, 08001, Unknown scheme",
    "http:, 08001, host",
    "http://127.0.0.1:port, 08001, malformed",
    "http://ann:hunter2@127.0.0.1:1, 08001, auth_token",
    "file://server/share, 08001, file:///",
    "C:\\data\\lake, 08001, Windows drive",
    "/missing;password=hunter2, 08001, after ?",
    "?auth_token=a&hunter2, 08001, name=value",
    "iceberg:/data, 08001, http:",
    "unity:http://127.0.0.1:1, 08001, property catalog",
    "polaris:http://ann:hunter2@127.0.0.1:1, 08001, auth_token",
    "hive:http://127.0.0.1:1, 08001, thrift://"
  })
  void aBadUrlSaysWhatIsWrong(String location, String state, String remedy) {
    assertFails(state, () -> connect(location))
        .hasMessageContaining(remedy)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void sqlNamesADatasetByItsPathUnlessThatIsForbidden() throws SQLException {
    Path dataset = folder.resolve("my data/t.lance");
    SdkCatalog.writeLabel(dataset, "row");
    String query = "SELECT label FROM '" + dataset + "'";
    try (Connection connection = connect("")) {
      assertThat(Sql.value(connection, query)).isEqualTo("row");
      assertThat(Sql.value(connection, "SELECT x.label FROM '" + dataset.toUri() + "' x"))
          .isEqualTo("row");
      assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM '" + folder + "/u.lance'"));
      assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM ''"));
    }
    try (Connection connection = connect(dataset.getParent() + "?file_access=false")) {
      assertFails("42501", () -> Sql.rows(connection, query));
      assertFails("22023", () -> Sql.execute(connection, "SET file_access = true"));
      assertThat(Sql.value(connection, "SELECT label FROM t")).isEqualTo("row");
    }
  }
}
