package io.lancejdbc.storage.history;

import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.history.BasePaths;
import io.lancejdbc.format.history.ReferenceWriter;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.version.StoredNames;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.NameStore;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.io.IOException;

/** Changes the tags and branches in a table's folder, while its lock is held. */
record LockedNames(StoredNames names, ReferenceWriter writer, Committer committer)
    implements NameStore {
  @Override
  public void tag(String name, VersionId target, boolean exists) {
    write(() -> writer.tag(name, read(target)));
  }

  @Override
  public void branch(String name, VersionId start, boolean exists) {
    write(
        () -> {
          TableManifest first = read(start);
          ManifestDraft.checkWritable(first);
          if (exists) {
            dropBranch(name);
          }
          writer.branch(name, first);
        });
  }

  @Override
  public void drop(VersionNames.Entry entry) {
    if (entry.kind() == VersionNames.Kind.TAG) {
      write(() -> writer.dropTag(entry.name()));
    } else {
      write(() -> dropBranch(entry.name()));
    }
  }

  private void dropBranch(String name) throws IOException {
    Store folder = writer.root().folder(References.branchFolder(name));
    for (Clones.Clone clone : committer.clones().of(names.table())) {
      if (BasePaths.pointInto(clone.latest(), folder)) {
        throw SqlState.DEPENDENT_OBJECTS
            .error("Table " + clone.location() + " is a clone of branch " + SqlText.string(name))
            .withRemedy("drop it first");
      }
    }
    writer.dropBranch(name);
  }

  private TableManifest read(VersionId id) throws IOException {
    TableManifest version = names.manifest(id);
    if (version == null) {
      throw new CommitConflictException("removed its version " + id.number());
    }
    return version;
  }

  private void write(OutOfLine.Action<IOException> change) {
    try {
      change.run();
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }
}
