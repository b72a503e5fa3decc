package io.lancejdbc.format.commit;

import com.google.common.collect.Maps;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.ManifestOrBuilder;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Changes a draft's columns, or the values of whole columns, and leaves each row where it is. */
public final class FieldEdits {
  /** Takes the place of a field's id in a data file whose values of it are outdated. */
  private static final int OUTDATED = -2;

  private final ManifestDraft draft;

  /**
   * New values of some columns, for every row of a fragment, the deleted ones included.
   *
   * @param changedRows the offsets of the rows that count as updated
   */
  public record Replacement(int fragment, List<DataFileEntry> files, RoaringBitmap changedRows) {}

  FieldEdits(ManifestDraft draft) {
    this.draft = draft;
  }

  /** Returns an id above those of a version's fields and data files, and any that it records. */
  public static int nextFieldId(TableManifest table) {
    IntStream stored =
        table.proto().getFragmentsList().stream()
            .flatMap(fragment -> fragment.getFilesList().stream())
            .flatMapToInt(file -> file.getFieldIdsList().stream().mapToInt(id -> id));
    IntStream declared = table.proto().getFieldsList().stream().mapToInt(FieldEntry::getId);
    int recorded = table.proto().hasMaxFieldId() ? table.proto().getMaxFieldId() : -1;
    return IntStream.concat(stored, declared).reduce(recorded, Math::max) + 1;
  }

  /**
   * Adds, drops, renames or alters columns. A new field is NULL in a fragment that gets no file.
   *
   * @param fields all fields from now on
   * @param files further files for each of some fragments, by their ids
   */
  public void redefine(List<FieldEntry> fields, Map<Integer, List<DataFileEntry>> files)
      throws IOException {
    Map<Integer, FieldEntry> before =
        Maps.uniqueIndex(draft.manifest.getFieldsList(), FieldEntry::getId);
    Set<Integer> ids = new HashSet<>();
    boolean keepsNullability = true;
    for (FieldEntry field : fields) {
      FieldEntry old = before.get(field.getId());
      keepsNullability &= field.getNullable() || (old != null && !old.getNullable());
      ids.add(field.getId());
    }
    draft.manifest.clearFields().addAllFields(fields);
    if (draft.manifest.hasMaxFieldId()) {
      draft.manifest.setMaxFieldId(Math.max(draft.manifest.getMaxFieldId(), Collections.max(ids)));
    }
    draft.fragments.replaceAll(
        (id, fragment) -> withFile(fragment, files.getOrDefault(id.intValue(), List.of()), ids));
    draft.indexes().followColumns();
    // Lance lets a concurrent write pass a projection, but not a merge.
    if (files.isEmpty() && keepsNullability && before.keySet().containsAll(ids)) {
      draft.transaction.setProject(
          Transaction.Project.newBuilder().addAllFields(fields).setKeepsNullability(true));
    } else {
      draft.transaction.setMerge(
          Transaction.Merge.newBuilder()
              .addAllFragments(draft.fragments.values())
              .addAllFields(fields)
              .addAllSchemaMetadata(draft.manifest.getSchemaMetadataList())
              .setKeepsNullability(keepsNullability));
    }
  }

  /** Updates rows in place. The indexes of other columns go on covering them. */
  public void replaceValues(List<Replacement> replacements) throws IOException {
    Set<Integer> ids = new HashSet<>();
    draft.manifest.getFieldsList().forEach(field -> ids.add(field.getId()));
    // Were it recorded as an update, Lance 7 would commit an index of the old values on top of it.
    Transaction.DataReplacement.Builder record = Transaction.DataReplacement.newBuilder();
    for (Replacement replacement : replacements) {
      Fragment old = draft.previous().fragment(replacement.fragment());
      if (old == null) {
        throw new CommitConflictException("changed or moved the same rows");
      }
      FragmentEntry next = withFile(old.entry(), replacement.files(), ids);
      next = Lineage.ofUpdatesInPlace(draft, old, next, replacement.changedRows());
      draft.put(next);
      for (DataFileEntry file : replacement.files()) {
        record.addFilesBuilder().setFragmentId(replacement.fragment()).setFile(file);
      }
    }
    draft.indexes().followColumns();
    draft.transaction.setDataReplacement(record);
  }

  /** Leaves out the files that hold no field any more, unless no other could count the rows. */
  private FragmentEntry withFile(
      FragmentEntry fragment, List<DataFileEntry> added, Set<Integer> fields) {
    Set<Integer> replaced = added.isEmpty() ? Set.of() : columnsIn(added);
    FragmentEntry.Builder next = fragment.toBuilder().clearFiles();
    for (DataFileEntry file : fragment.getFilesList()) {
      List<Integer> ids =
          file.getFieldIdsList().stream().map(id -> replaced.contains(id) ? OUTDATED : id).toList();
      if (!Collections.disjoint(fields, ids)) {
        next.addFiles(file.toBuilder().clearFieldIds().addAllFieldIds(ids));
      }
    }
    next.addAllFiles(added);
    return next.getFilesCount() == 0 ? fragment : next.build();
  }

  private Set<Integer> columnsIn(List<DataFileEntry> files) {
    return wholeColumns(
        draft.manifest, files.stream().flatMap(file -> file.getFieldIdsList().stream()).toList());
  }

  /** Returns the ids of the columns that contain some fields, and of all their parts. */
  static Set<Integer> wholeColumns(ManifestOrBuilder manifest, List<Integer> fields) {
    Map<Integer, Integer> columnOf = new HashMap<>();
    for (FieldEntry field : manifest.getFieldsList()) {
      columnOf.put(field.getId(), columnOf.getOrDefault(field.getParentId(), field.getId()));
    }
    Set<Integer> columns = new HashSet<>();
    fields.forEach(id -> columns.add(columnOf.getOrDefault(id, id)));
    return Set.copyOf(Maps.filterValues(columnOf, columns::contains).keySet());
  }
}
