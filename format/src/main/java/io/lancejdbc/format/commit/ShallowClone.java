package io.lancejdbc.format.commit;

import io.lancejdbc.format.proto.Manifests.BasePath;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.List;

/** Makes a table of one manifest, whose files are those of another table. */
public final class ShallowClone {
  private ShallowClone() {}

  /**
   * Copies a version, under its own number, into an empty folder. The config stays behind, since it
   * could have the clone's writers clean up.
   *
   * @param segments those of the version's indexes that the clone is to have
   */
  public static TableManifest write(TableManifest source, List<IndexEntry> segments, Store target)
      throws IOException {
    ManifestDraft draft = draft(source, segments, target);
    draft.manifest.clearConfig().clearBranch();
    NextVersion clone = draft.build(false);
    target.put(clone.manifest().path(), clone.bytes(), false);
    return clone.manifest();
  }

  /** Returns the first version of a branch, which has the number of the one at which it starts. */
  public static NextVersion branch(TableManifest start, String name, Store folder, boolean sync)
      throws IOException {
    ManifestDraft draft = draft(start, start.indexes(), folder);
    draft.manifest.setBranch(name);
    draft.transaction.getCloneBuilder().setBranch(name);
    return draft.build(sync);
  }

  private static ManifestDraft draft(TableManifest source, List<IndexEntry> segments, Store target)
      throws IOException {
    Manifest proto = source.proto();
    int base = proto.getBasePathsList().stream().mapToInt(BasePath::getId).max().orElse(0) + 1;
    ManifestDraft draft = ManifestDraft.first(target, source.hasStableRowIds());
    draft.source = source;
    draft
        .manifest
        .mergeFrom(proto)
        .clearFragments()
        .setReaderFlags(proto.getReaderFlags() | FeatureFlags.BASE_PATHS)
        .setWriterFlags(proto.getWriterFlags() | FeatureFlags.BASE_PATHS)
        .addBasePaths(
            BasePath.newBuilder().setId(base).setTableRoot(true).setPath(source.store().uri()));
    draft.maxFragmentId = proto.hasMaxFragmentId() ? proto.getMaxFragmentId() : -1;
    for (Fragment fragment : source.fragments()) {
      draft.put(based(fragment.entry(), base));
    }
    for (IndexEntry segment : segments) {
      draft.indexes.add(
          segment.hasBaseId() ? segment : segment.toBuilder().setBaseId(base).build());
    }
    Transaction.Clone.Builder record =
        draft.transaction.setReadVersion(source.version()).getCloneBuilder();
    record.setShallow(true).setSourceVersion(source.version()).setSourcePath(source.store().uri());
    if (proto.hasBranch()) {
      record.setSourceBranch(proto.getBranch());
    }
    draft.metadata().setTableMetadata(Reservation.KEY, null);
    return draft;
  }

  private static FragmentEntry based(FragmentEntry fragment, int base) {
    FragmentEntry.Builder moved = fragment.toBuilder();
    for (DataFileEntry.Builder file : moved.getFilesBuilderList()) {
      if (!file.hasBaseId()) {
        file.setBaseId(base);
      }
    }
    if (moved.hasDeletionFile() && !moved.getDeletionFile().hasBaseId()) {
      moved.getDeletionFileBuilder().setBaseId(base);
    }
    return moved.build();
  }
}
