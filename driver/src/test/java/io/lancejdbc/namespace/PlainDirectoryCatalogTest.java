package io.lancejdbc.namespace;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A directory that has no manifest. */
final class PlainDirectoryCatalogTest extends CatalogSuite {
  @Override
  String url() {
    return "jdbc:lance:" + root;
  }

  @Override
  boolean hasManifest() {
    return false;
  }

  @Test
  void foldersThatTheSdkCannotDescribeAreReadable() throws Exception {
    List<String> names =
        List.of(
            "café",
            "表",
            "😀",
            "d'Arc",
            "a$b",
            "50%",
            "a%20b",
            "#1",
            "why?",
            "[x]",
            "say \"a\"",
            "back\\slash");
    for (String name : names) {
      Path written = root.resolve("written.lance");
      SdkCatalog.writeLabel(written, name);
      Files.move(written, LocalPaths.resolve(root, name + ".lance"));
    }
    assertThat(Sql.column(connection, "SHOW TABLES")).containsExactlyInAnyOrderElementsOf(names);
    for (String name : names) {
      assertThat(label(SqlText.quotedName(name))).isEqualTo(name);
    }
  }

  @Test
  void whatIsNoDatasetIsNotListed() throws Exception {
    Files.createDirectory(root.resolve("junk.lance"));
    Files.writeString(root.resolve("file.lance"), "text");
    SdkCatalog.writeLabel(root.resolve("no_suffix"), "x");
    Files.createFile(sdk.createTable("deregistered").resolve(".lance-deregistered"));
    assertThat(Listings.tables(connection)).isEmpty();
  }

  @Test
  void aManifestThatAppearsLaterIsUsed() throws SQLException {
    sdk.createTable("t");
    assertThat(Listings.tables(connection)).containsExactly("main t");
    assertThat(root.resolve("__manifest")).doesNotExist();
    try (SdkCatalog withManifest = new SdkCatalog(root, true)) {
      withManifest.createSchema("s");
      withManifest.createTable("s", "u");
    }
    assertThat(Listings.tables(connection)).containsExactly("main t", "s u");
  }
}
