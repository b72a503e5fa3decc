package io.lancejdbc.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Completes the folder of a new {@link Release} from its scripts; see CONTRIBUTING.md. */
@EnabledIfSystemProperty(named = ReleaseRecorder.VERSION, matches = ".+")
class ReleaseRecorder {
  static final String VERSION = "release.version";

  @Test
  void record(@TempDir Path written, @TempDir Path unpacked) throws IOException, SQLException {
    Release release = new Release(Release.ALL.resolve(System.getProperty(VERSION)));
    assertThat(release.archive()).as("the catalog of a release is written once").doesNotExist();

    CatalogArchive.pack(release.write(written), release.archive());
    Path catalog = CatalogArchive.unpack(release.archive(), unpacked);
    release.record(Release.READ, catalog);
    release.record(Release.CHANGE, catalog);
    Files.write(release.api(), PublicApi.describe());
  }
}
