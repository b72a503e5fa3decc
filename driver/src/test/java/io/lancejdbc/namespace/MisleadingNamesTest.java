package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.LanceServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A folder, table, column or index that is named like one of Lance's failures changes no state. */
final class MisleadingNamesTest {
  @TempDir Path directory;

  static List<String> names() {
    return List.of(
        "plain",
        "panicked",
        "timed out",
        "not found",
        "Permission denied",
        "Retryable commit conflict",
        "403 Forbidden",
        "ExpiredToken",
        "Not supported",
        "No space left",
        "DivideByZero",
        "DatasetAlreadyExists",
        "Encountered corrupt file");
  }

  @ParameterizedTest
  @MethodSource("names")
  void aMissingDatasetDoesNotExist(String name) throws SQLException {
    try (Connection connection = Sql.connect(directory)) {
      for (String path :
          List.of(name + ".lance", name + "/t.lance", "a, b: " + name + ", é/t.lance")) {
        assertFails(
            "42P01", () -> Sql.rows(connection, "SELECT * FROM '" + directory + "/" + path + "'"));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void aMissingFileIsDamage(String name) throws IOException, SQLException {
    Path data = create(name).resolve("data");
    MoreFiles.deleteDirectoryContents(data, RecursiveDeleteOption.ALLOW_INSECURE);
    try (Connection connection = Sql.connect(directory.resolve(name))) {
      for (String sql : List.of("SELECT * FROM @", "SELECT @ FROM @", "UPDATE @ SET @ = 5")) {
        assertFails("XX001", () -> Sql.execute(connection, named(sql, name)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void anUnknownFailureIsNeitherDamageNorAConflict(String name) throws IOException, SQLException {
    replaceByFile(create(name).resolve("data"));
    try (Connection connection = Sql.connect(directory.resolve(name))) {
      for (String sql : List.of("SELECT * FROM @", "INSERT INTO @ VALUES (3, [3])")) {
        assertFails("58030", () -> Sql.execute(connection, named(sql, name)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void aServerThatFailsIsNotMisread(String name) throws IOException, SQLException {
    Path table = create(name);
    try (LanceServer server = LanceServer.start(directory.resolve(name), 0);
        Connection connection =
            DriverManager.getConnection("jdbc:lance:" + server.uri() + "?data_access=server")) {
      assertThat(Sql.value(connection, named("SELECT sum(@) FROM @", name))).isEqualTo("3");
      replaceByFile(table.resolve("data"));
      assertFails("58030", () -> Sql.execute(connection, named("SELECT * FROM @", name)));
      assertFails(
          "40003", () -> Sql.execute(connection, named("INSERT INTO @ VALUES (3, [3])", name)));
    }
  }

  private Path create(String name) throws IOException, SQLException {
    try (Connection connection = Sql.connect(Files.createDirectory(directory.resolve(name)))) {
      Sql.execute(connection, named("CREATE TABLE @ (@ INT, list INT[])", name));
      Sql.execute(connection, named("INSERT INTO @ VALUES (1, [1]), (2, [2])", name));
      Sql.execute(connection, named("CREATE INDEX @ ON @ (@)", name));
    }
    return directory.resolve(name).resolve(name + ".lance");
  }

  private static void replaceByFile(Path folder) throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    Files.createFile(folder);
  }

  private static String named(String sql, String name) {
    return sql.replace("@", '"' + name + '"');
  }
}
