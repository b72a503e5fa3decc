package io.lancejdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.journal.Journal;
import io.lancejdbc.format.proto.Journals.Decision;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;

/** Takes a local commit of several tables back to where a kill may leave it. */
final class Unpublished {
  private Unpublished() {}

  /**
   * Undoes the last steps of the latest commit of some tables.
   *
   * @param published how many of them keep their new version
   */
  static void rewind(Path catalog, boolean decided, int published, String... tables)
      throws IOException {
    Store root = new LocalStore(catalog);
    Journal journal = Journal.in(root);
    String commit = UUID.randomUUID().toString();
    Decision.Builder decision = Decision.newBuilder();
    for (int i = 0; i < tables.length; i++) {
      Store table = root.folder(tables[i] + ".lance");
      TableManifest latest = ManifestFiles.latest(table, null);
      decision
          .addVersionsBuilder()
          .setTable("main." + tables[i])
          .setFolder(tables[i] + ".lance")
          .setPath(latest.path())
          .setManifest(ByteString.copyFrom(table.read(latest.path())));
      if (i >= published) {
        table.delete(latest.path());
        table.delete(ManifestFiles.FOLDER + "/" + ManifestFiles.HINT);
      }
      assertThat(journal.reservation(commit, i, table).place(latest)).isTrue();
    }
    if (decided) {
      assertThat(journal.decide(commit, decision.build(), false)).isTrue();
    }
  }
}
