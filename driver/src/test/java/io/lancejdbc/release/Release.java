package io.lancejdbc.release;

import io.lancejdbc.testing.Sql;
import io.lancejdbc.testing.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one release left for later ones to be tested against. In its scripts, {@code ${catalog}} is
 * the catalog's folder.
 */
record Release(Path folder) {
  static final Path ALL = Path.of("src/test/resources/releases");

  /** The {@link SqlScript} of what the catalog holds. */
  static final String READ = "read.sql";

  /** The {@link SqlScript} that changes a copy of the catalog. */
  static final String CHANGE = "change.sql";

  private static final String CATALOG = "${catalog}";

  static List<Release> all() throws IOException {
    try (Stream<Path> folders = Files.list(ALL)) {
      return folders.filter(Files::isDirectory).sorted().map(Release::new).toList();
    }
  }

  static Connection connect(Path catalog) throws SQLException {
    return Sql.connect(catalog, "time_zone=UTC");
  }

  Path archive() {
    return folder.resolve("catalog.zip");
  }

  Path api() {
    return folder.resolve("api.txt");
  }

  /** Runs the statements that wrote the archive, and returns the new catalog. */
  Path write(Path parent) throws IOException, SQLException {
    Path catalog = CatalogArchive.newFolder(parent);
    try (Connection connection = connect(catalog)) {
      for (String statement : text("write.sql", catalog).split(";\\R")) {
        Sql.execute(connection, statement);
      }
    }
    return catalog;
  }

  SqlScript run(String script, Path catalog) throws IOException, SQLException {
    try (Connection connection = connect(catalog)) {
      return new SqlScript(text(script, catalog).lines().toList(), connection);
    }
  }

  /** Writes into a script the output that it gives. */
  void record(String script, Path catalog) throws IOException, SQLException {
    Files.write(
        folder.resolve(script),
        run(script, catalog).actual().stream()
            .map(line -> line.replace(catalog.toString(), CATALOG))
            .toList());
  }

  private String text(String script, Path catalog) throws IOException {
    return Files.readString(folder.resolve(script)).replace(CATALOG, catalog.toString());
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
