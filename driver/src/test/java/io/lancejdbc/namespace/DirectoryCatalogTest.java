package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lance.CommitBuilder;
import org.lance.Transaction;
import org.lance.operation.UpdateConfig;
import org.lance.operation.UpdateMap;

final class DirectoryCatalogTest extends NestedCatalogSuite {
  @Override
  String url() {
    return "jdbc:lance:" + root;
  }

  @Test
  void theManifestCanBeIgnored() throws Exception {
    sdk.createSchema("s");
    sdk.createTable("t");
    FolderContents.damage(root.resolve("__manifest"));
    assertFails("XX001", () -> label("t")).hasMessageContaining("manifest_enabled=false");
    try (Connection without = connect("manifest_enabled=false")) {
      assertThat(Listings.schemas(without)).containsExactly("main");
      assertThat(Sql.value(without, "SELECT label FROM t")).isEqualTo("t");
    }
  }

  @Test
  void aManifestWithAnUnknownReaderFlagIsRefusedByName() throws Exception {
    sdk.createTable("t");

    flagManifest("writer", "4");
    flagManifest("reader", "0");
    assertThat(label("t")).isEqualTo("t");
    flagManifest("reader", "4");
    assertFails("0A000", () -> label("t")).hasMessageContaining("reader feature flag 4");
    flagManifest("reader", "soon");
    assertFails("0A000", () -> label("t")).hasMessageContaining("soon");
  }

  private void flagManifest(String role, String flags) {
    String key = "lance.namespace.manifest." + role + "_feature_flags";
    UpdateMap metadata = UpdateMap.builder().updates(Map.of(key, flags)).build();
    UpdateConfig update = UpdateConfig.builder().tableMetadataUpdates(metadata).build();
    LanceTables.with(
        root.resolve("__manifest"),
        manifest -> {
          try (Transaction transaction = new Transaction(manifest.version(), update)) {
            new CommitBuilder(manifest).execute(transaction).close();
          }
        });
  }

  @Test
  void aManifestThatIsReplacedAtTheSameVersionIsReadAgain() throws Exception {
    sdk.createSchema("old");
    assertThat(Listings.schemas(connection)).containsExactly("main", "old");
    MoreFiles.deleteDirectoryContents(root, RecursiveDeleteOption.ALLOW_INSECURE);
    try (SdkCatalog again = new SdkCatalog(root, true)) {
      again.createSchema("new");
    }
    assertThat(Listings.schemas(connection)).containsExactly("main", "new");
  }

  @Test
  void aSchemaBeyondAsciiListsOnlyItsOwnTables() throws SQLException {
    sdk.createSchema("é表");
    sdk.createSchema("é表", "c");
    sdk.createTable("é表", "c", "t");
    assertThat(Listings.tables(connection)).containsExactly("é表.c t");
    assertThat(label("\"é表\".c.t")).isEqualTo("é表/c/t");
  }
}
