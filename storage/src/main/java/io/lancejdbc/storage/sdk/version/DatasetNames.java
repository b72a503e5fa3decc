package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.manifest.ManifestCheck;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.NameStore;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.lance.Branch;
import org.lance.Dataset;
import org.lance.Ref;
import org.lance.Tag;

/** The tags and branches in a table's own folder. */
public record DatasetNames(Dataset dataset, TableLocation table) implements NameStore {
  public static VersionNames of(Dataset dataset, TableLocation table) {
    return new VersionNames(new DatasetNames(dataset, table), table);
  }

  static Ref ref(VersionId id) {
    return id.branch() == null ? Ref.ofMain(id.number()) : Ref.ofBranch(id.branch(), id.number());
  }

  @Override
  public List<VersionNames.Entry> list() {
    List<VersionNames.Entry> entries = new ArrayList<>();
    for (Tag tag : dataset.tags().list()) {
      VersionId target = new VersionId(tag.getBranch().orElse(null), tag.getVersion());
      entries.add(
          new VersionNames.Entry(
              VersionNames.Kind.TAG, tag.getName(), target, tag.getCreatedAt().orElse(null)));
    }
    for (Branch branch : dataset.branches().list()) {
      VersionId start =
          new VersionId(branch.getParentBranch().orElse(null), branch.getParentVersion());
      entries.add(
          new VersionNames.Entry(
              VersionNames.Kind.BRANCH,
              branch.getName(),
              start,
              Instant.ofEpochSecond(branch.getCreateAt())));
    }
    return entries;
  }

  @Override
  public long head(String branch) {
    ManifestCheck.branch(dataset.uri(), branch);
    try (Dataset head = dataset.checkout(Ref.ofBranch(branch))) {
      return head.version();
    }
  }

  @Override
  public void tag(String name, VersionId target, boolean exists) {
    if (exists) {
      dataset.tags().update(name, ref(target));
    } else {
      dataset.tags().create(name, ref(target));
    }
  }

  @Override
  public void branch(String name, VersionId start) {
    // The SDK refuses an empty map of options.
    (table.storageOptions().isEmpty()
            ? dataset.createBranch(name, ref(start))
            : dataset.createBranch(name, ref(start), table.storageOptions()))
        .close();
  }

  @Override
  public void drop(VersionNames.Entry entry) {
    if (entry.kind() == VersionNames.Kind.TAG) {
      dataset.tags().delete(entry.name());
    } else {
      dataset.branches().delete(entry.name());
    }
  }
}
