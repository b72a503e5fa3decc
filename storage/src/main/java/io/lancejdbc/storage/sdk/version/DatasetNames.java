package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.table.NameStore;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.Ref;

/**
 * The tags and branches in a table's own folder.
 *
 * @param latest any recent version of the main line
 * @param dataset the handle through which they are changed; null if they are only read
 */
public record DatasetNames(TableLocation table, TableManifest latest, @Nullable Dataset dataset)
    implements NameStore {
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
  @Nullable TableManifest manifest(VersionId id) throws IOException {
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

  @Override
  public void tag(String name, VersionId target, boolean exists) {
    if (exists) {
      handle().tags().update(name, ref(target));
    } else {
      handle().tags().create(name, ref(target));
    }
  }

  @Override
  public void branch(String name, VersionId start) {
    try {
      TableManifest first = manifest(start);
      if (first != null) {
        SdkLimits.of(first).checkWritable(table);
      }
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
    // The SDK refuses an empty map of options.
    (table.storageOptions().isEmpty()
            ? handle().createBranch(name, ref(start))
            : handle().createBranch(name, ref(start), table.storageOptions()))
        .close();
  }

  @Override
  public void drop(VersionNames.Entry entry) {
    if (entry.kind() == VersionNames.Kind.TAG) {
      handle().tags().delete(entry.name());
    } else {
      handle().branches().delete(entry.name());
    }
  }

  private Dataset handle() {
    return Objects.requireNonNull(dataset);
  }

  private static Ref ref(VersionId id) {
    return id.branch() == null ? Ref.ofMain(id.number()) : Ref.ofBranch(id.branch(), id.number());
  }
}
