package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.table.NameSource;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tags and branches in a table's own folder.
 *
 * @param latest any recent version of the main line
 */
public record StoredNames(TableLocation table, TableManifest latest) implements NameSource {
  public VersionNames names() {
    return new VersionNames(this, table);
  }

  @Override
  public List<VersionNames.Entry> list() {
    List<VersionNames.Entry> entries = new ArrayList<>();
    try {
      add(VersionNames.Kind.TAG, References.tags(latest.store()), entries);
      add(VersionNames.Kind.BRANCH, References.branches(latest.store()), entries);
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
    return entries;
  }

  private static void add(
      VersionNames.Kind kind, List<References.Reference> stored, List<VersionNames.Entry> entries) {
    for (References.Reference each : stored) {
      VersionId target = new VersionId(each.branch(), each.version());
      entries.add(new VersionNames.Entry(kind, each.name(), target, each.created()));
    }
  }

  @Override
  public long head(String branch) {
    try {
      return ManifestFiles.latest(folder(branch), null).version();
    } catch (NoSuchFileException e) {
      throw LanceFailures.damaged(table, "branch " + SqlText.string(branch) + " has no manifest");
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
  }

  /** Reads a version of the main line or of a branch, or returns null if there is none. */
  public @Nullable TableManifest manifest(VersionId id) throws IOException {
    String branch = id.branch();
    if (branch == null) {
      return TableManifests.version(table, latest, id.number());
    }
    try {
      return ManifestFiles.version(folder(branch), id.number(), ManifestFiles.isDescending(latest));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private Store folder(String branch) throws MalformedFileException {
    return latest.store().folder(References.branchFolder(branch));
  }
}
