package io.lancejdbc.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each release stored opens whole, and what was written against it still works. */
class CompatibilityTest {
  private static final String RELEASES = "io.lancejdbc.release.Release#all";

  @TempDir Path temp;

  @ParameterizedTest
  @MethodSource(RELEASES)
  void catalogOpensWhole(Release release) throws IOException, SQLException {
    Path catalog = CatalogArchive.unpack(release.archive(), temp);
    Map<Path, String> before = FolderContents.of(catalog);

    assertThat(release.run(Release.READ, catalog).differences()).isEmpty();
    assertThat(FolderContents.of(catalog)).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void catalogCanBeChangedAndThenCompacted(Release release) throws IOException, SQLException {
    Path catalog = CatalogArchive.unpack(release.archive(), temp);

    assertThat(release.run(Release.CHANGE, catalog).differences()).isEmpty();

    try (Connection connection = Release.connect(catalog)) {
      String tables =
          "SELECT table_name FROM information_schema.tables WHERE table_schema = 'main'";
      for (String name : Sql.column(connection, tables)) {
        String table = SqlText.name(name);
        List<List<String>> rows = Sql.rows(connection, "SELECT * FROM " + table);
        Sql.execute(connection, "OPTIMIZE " + table);
        Sql.execute(connection, "VACUUM " + table + " RETAIN 0 DAYS");
        assertThat(Sql.rows(connection, "SELECT * FROM " + table))
            .as(table)
            .containsExactlyInAnyOrderElementsOf(rows);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void statementsThatWroteTheCatalogStillWork(Release release) throws IOException, SQLException {
    assertThat(release.run(Release.CHANGE, release.write(temp)).differences()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(RELEASES)
  void signaturesAndPropertiesRemain(Release release) throws IOException {
    assertThat(PublicApi.describe()).containsAll(Files.readAllLines(release.api()));
  }

  @Test
  void publicSignaturesNameNoInternalType() throws IOException {
    List<String> named =
        Pattern.compile("io\\.lancejdbc[\\w.$]+")
            .matcher(String.join("\n", PublicApi.describe()))
            .results()
            .map(MatchResult::group)
            .toList();

    assertThat(named).hasSameElementsAs(PublicApi.types().stream().map(Class::getName).toList());
  }
}
