package io.lancejdbc.catalog.history;

import com.google.common.collect.Sets;
import io.lancejdbc.catalog.TableIndex;
import io.lancejdbc.catalog.TableSnapshot;
import io.lancejdbc.catalog.scan.IndexedNames;
import io.lancejdbc.catalog.scan.NativeTable;
import io.lancejdbc.catalog.write.TableCommit;
import io.lancejdbc.engine.arrow.ArrowOutput;
import io.lancejdbc.engine.exec.Cancellation;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.FragmentMetadata;
import org.lance.compaction.CompactionOptions;
import org.lance.index.Index;
import org.lance.index.OptimizeOptions;

/** What compacting a table and bringing its indexes up to date did. */
public record Optimization(
    long version, long fragmentsRemoved, long fragmentsAdded, long indexesUpdated) {
  private static final long SMALL_ROWS = 500_000;
  private static final long SMALL_BYTES = 256L << 20;

  /**
   * Optimizes the latest version. Other writers go on, and may cause a conflict.
   *
   * @param rewrite stores the rows of some fragments anew; it is used for a table with blobs or
   *     dictionaries, which Lance fails to compact or garbles
   */
  public static Optimization run(
      TableSnapshot table, Consumer<List<Integer>> rewrite, Cancellation cancellation) {
    NativeTable.of(table).checkFiles(column -> true, cancellation);
    for (TableIndex index : table.indexes()) {
      index.columns().forEach(column -> IndexedNames.check(index.method(), column));
    }
    List<FragmentMetadata> before =
        NativeTable.of(table).call(cancellation, Optimization::fragments);
    boolean delicate =
        table.columns().stream().anyMatch(column -> ArrowOutput.isOpaque(column.type()))
            || hasDictionary(table.arrowFields());
    List<Integer> untidy = delicate ? untidy(before) : List.of();
    if (!untidy.isEmpty()) {
      rewrite.accept(untidy);
    }
    return TableCommit.onLatest(
        table, cancellation, dataset -> run(dataset, ids(before), !delicate, cancellation));
  }

  private static Optimization run(
      Dataset dataset, Set<Integer> before, boolean compact, Cancellation cancellation) {
    Set<UUID> segments = dataset.getIndexes().stream().map(Index::uuid).collect(Collectors.toSet());
    // Lance merges only fragments that the same index segments cover, so the indexes come first.
    List<String> stale = staleIndexes(dataset);
    if (!stale.isEmpty()) {
      cancellation.progress().beginPhase("Updating indexes", 0);
      dataset.optimizeIndices(
          OptimizeOptions.builder().indexNames(stale).numIndicesToMerge(segments.size()).build());
      cancellation.check();
    }
    if (compact) {
      cancellation.progress().beginPhase("Compacting files", 0);
      dataset.compact(CompactionOptions.builder().withMaterializeDeletionsThreshold(0).build());
    }
    Set<Integer> after = ids(fragments(dataset));
    long updated =
        dataset.getIndexes().stream()
            .filter(index -> !index.fields().isEmpty() && !segments.contains(index.uuid()))
            .map(Index::name)
            .distinct()
            .count();
    return new Optimization(
        dataset.version(),
        Sets.difference(before, after).size(),
        Sets.difference(after, before).size(),
        updated);
  }

  /** Returns the indexes that are not one segment over every fragment. */
  private static List<String> staleIndexes(Dataset dataset) {
    Set<Integer> all = ids(fragments(dataset));
    Set<String> seen = new HashSet<>();
    Set<String> stale = new TreeSet<>();
    for (Index segment : dataset.getIndexes()) {
      boolean whole =
          seen.add(segment.name())
              && Set.copyOf(segment.fragments().orElse(List.of())).containsAll(all);
      // Lance keeps bookkeeping of its own as indexes over no field.
      if (!whole && !segment.fields().isEmpty()) {
        stale.add(segment.name());
      }
    }
    return List.copyOf(stale);
  }

  private static boolean hasDictionary(List<Field> fields) {
    return fields.stream()
        .anyMatch(field -> field.getDictionary() != null || hasDictionary(field.getChildren()));
  }

  /** Returns the fragments that have deleted rows, or are small and not the only such. */
  private static List<Integer> untidy(List<FragmentMetadata> fragments) {
    List<FragmentMetadata> found =
        fragments.stream()
            .filter(fragment -> fragment.getDeletionFile() != null || isSmall(fragment))
            .toList();
    return found.size() == 1 && found.get(0).getDeletionFile() == null
        ? List.of()
        : found.stream().map(FragmentMetadata::getId).toList();
  }

  private static boolean isSmall(FragmentMetadata fragment) {
    long bytes =
        fragment.getFiles().stream()
            .mapToLong(file -> Objects.requireNonNullElse(file.getFileSizeBytes(), 0L))
            .sum();
    return fragment.getPhysicalRows() < SMALL_ROWS && bytes < SMALL_BYTES;
  }

  private static List<FragmentMetadata> fragments(Dataset dataset) {
    return dataset.getFragments().stream().map(Fragment::metadata).toList();
  }

  private static Set<Integer> ids(List<FragmentMetadata> fragments) {
    return fragments.stream().map(FragmentMetadata::getId).collect(Collectors.toSet());
  }
}
