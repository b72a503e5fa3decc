package io.lancejdbc.storage.commit.rows;

import com.google.common.base.Preconditions;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.commit.Fold;
import io.lancejdbc.format.commit.FoldPause;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NewFiles;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.scan.FragmentReader;
import io.lancejdbc.format.scan.ScanColumn;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.rows.StoredFields;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Joins the small fragments at a table's end, within a commit. It never fails that commit. */
final class TailFold {

  /** By a table's URI, the first fragment id after its last failed fold, where folds begin anew. */
  private static final Cache<String, Long> FAILED =
      CacheBuilder.newBuilder().maximumSize(1_024).build();

  private TailFold() {}

  /**
   * Folds if that is due, and returns the path of the file that it wrote, if any.
   *
   * @param unsynced see {@link Fold#choose}
   */
  static List<String> apply(ManifestDraft draft, RowCommit leader, int unsynced)
      throws IOException {
    TableManifest previous = draft.previous();
    FragmentTarget target = FragmentTarget.appending(leader.base().location(), previous);
    long nextId = previous.proto().getMaxFragmentId() + 1L;
    Long failed = FAILED.getIfPresent(previous.store().uri());
    long firstId = failed == null || failed > nextId ? 0 : failed;
    int count = Fold.choose(draft, firstId, target.rowsPerFile(), unsynced);
    if (count == 0 || !canFold(target)) {
      return List.of();
    }
    NewFragments folded = new NewFragments(target.location(), List.of());
    try {
      if (FoldPause.holds(previous.store())) {
        return List.of();
      }
      TableManifest current = draft.build(false).manifest();
      List<Fragment> all = current.fragments();
      List<Fragment> last = all.subList(all.size() - count, all.size());
      folded = copy(current, last, target, leader);
      Preconditions.checkState(folded.fragments().size() == 1, "their rows need several files");
      draft.rows().fold(current, last, folded.fragments().get(0));
      return NewFiles.paths(folded.fragments());
    } catch (IOException | RuntimeException e) {
      folded.discard();
      FAILED.put(previous.store().uri(), nextId);
      LoggerFactory.getLogger(TailFold.class)
          .debug("Table {} keeps its small fragments: {}", target.location(), e.toString());
      return List.of();
    }
  }

  private static NewFragments copy(
      TableManifest table, List<Fragment> fragments, FragmentTarget target, RowCommit leader) {
    // The statement's own context would count these rows as its progress.
    try (ExecutionContext context =
        new ExecutionContext(leader.settings(), List.of(), new Cancellation(), Map.of())) {
      FragmentReader reader =
          new FragmentReader(
              table,
              target.columns().stream().<ScanColumn>map(ScanColumn.Stored::of).toList(),
              new ReadContext(context.settings().memoryLimit(), context.cancellation()),
              UncheckedIOException::new);
      if (table.store().isRemote()) {
        reader.prepare(fragments);
      }
      return FragmentWriter.write(
          target, Streams.concat(fragments.stream().map(reader::read).toList()), context);
    }
  }

  private static boolean canFold(FragmentTarget target) {
    return !target.fileVersion().equals(FragmentFile.LEGACY_VERSION)
        && target.columns().stream()
            .map(SchemaField::field)
            .allMatch(
                field ->
                    // LanceDB would compute the values of all moved rows again.
                    !ColumnMetadata.isComputed(field)
                        && !ArrowTypes.of(field).contains(TypeKind.OTHER)
                        && StoredFields.isCopiedExactly(field));
  }
}
