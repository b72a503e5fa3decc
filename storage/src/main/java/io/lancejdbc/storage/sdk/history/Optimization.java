package io.lancejdbc.storage.sdk.history;

import com.google.common.collect.Sets;
import io.lancejdbc.engine.arrow.ArrowOutput;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.table.History.Optimized;
import io.lancejdbc.storage.table.Warnings;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;
import org.lance.Dataset;
import org.lance.FragmentMetadata;
import org.lance.index.Index;

/** Compacts a table and brings its indexes up to date. */
final class Optimization {
  private static final long SMALL_ROWS = 500_000;
  private static final long SMALL_BYTES = 256L << 20;

  private Optimization() {}

  static Optimized run(
      LanceSnapshot table, Consumer<List<Integer>> rewrite, ExecutionContext context) {

    Cancellation cancellation = context.cancellation();

    table.checkFiles(column -> true, cancellation);
    Consumer<String> warnings = Warnings.of(context);
    List<String> hidden = table.hiddenIndexes();
    if (!hidden.isEmpty()) {
      warnings.accept(
          "Table "
              + table.location()
              + " was left as it is, since a change would erase index "
              + SqlText.name(hidden.get(0))
              + "; optimize it with the newer Lance that built that");
      return new Optimized(table.version(), 0, 0, 0);
    }
    List<FragmentMetadata> before = table.call(cancellation, Fragments::of);
    boolean needsRewrite =
        table.columns().stream().anyMatch(column -> ArrowOutput.isOpaque(column.type()))
            || hasDictionary(table.arrowFields());
    Set<Integer> toCompact =
        needsRewrite
            ? Set.copyOf(toCompact(before))
            : new FragmentCompaction(id -> false, cancellation).candidates(before);
    Set<Integer> renumbered =
        needsRewrite
            ? toCompact
            : table.call(cancellation, Dataset::hasStableRowIds)
                ? ids(
                    before.stream().filter(fragment -> fragment.getDeletionFile() != null).toList())
                : Set.of();
    // A cancelled caller returns at once, unless an index is empty or gone: if the JVM ended
    // then, the index would stay that way.
    Cancellation waiting = new Cancellation();
    AtomicBoolean atRisk = new AtomicBoolean();
    IndexMaintenance indexes =
        new IndexMaintenance(
            table,
            toCompact,
            renumbered,
            () -> {
              atRisk.set(true);
              cancellation.check();
            },
            context);
    List<Integer> moved =
        needsRewrite
            ? toCompact(
                before.stream().filter(fragment -> !indexes.isFrozen(fragment.getId())).toList())
            : List.of();
    if (!moved.isEmpty()) {
      rewrite.accept(moved);
      atRisk.set(!indexes.rebuiltVectorIndexes().isEmpty());
    }
    FragmentCompaction compaction =
        needsRewrite ? null : new FragmentCompaction(indexes::isFrozen, cancellation);
    Runnable stopListening =
        cancellation.onCancel(
            () -> {
              if (!atRisk.get()) {
                waiting.cancel("The statement was cancelled");
              }
            });
    try {
      Optimized done =
          TableCommit.onLatest(
              table,
              waiting,
              dataset ->
                  measure(
                      dataset,
                      ids(before),
                      () -> indexes.run(dataset, !moved.isEmpty(), compaction)));
      indexes.warnings().forEach(warnings);
      return done;
    } catch (QueryException e) {
      if (!moved.isEmpty() && e.state() != SqlState.CANCELLED) {
        indexes
            .rebuiltVectorIndexes()
            .forEach(
                name ->
                    warnings.accept(
                        "Index " + SqlText.name(name) + " may be gone. " + e.getMessage()));
      }
      cancellation.check();
      throw e;
    } finally {
      stopListening.run();
    }
  }

  private static Optimized measure(Dataset dataset, Set<Integer> before, Runnable work) {
    Set<UUID> segments = dataset.getIndexes().stream().map(Index::uuid).collect(Collectors.toSet());
    work.run();
    Set<Integer> after = ids(Fragments.of(dataset));
    long updated =
        dataset.getIndexes().stream()
            .filter(index -> !index.fields().isEmpty() && !segments.contains(index.uuid()))
            .map(Index::name)
            .distinct()
            .count();
    return new Optimized(
        dataset.version(),
        Sets.difference(before, after).size(),
        Sets.difference(after, before).size(),
        updated);
  }

  private static boolean hasDictionary(List<Field> fields) {
    return fields.stream()
        .anyMatch(field -> field.getDictionary() != null || hasDictionary(field.getChildren()));
  }

  /** Returns the fragments that have deleted rows, or are small and not the only such. */
  private static List<Integer> toCompact(List<FragmentMetadata> fragments) {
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

  private static Set<Integer> ids(List<FragmentMetadata> fragments) {
    return fragments.stream().map(FragmentMetadata::getId).collect(Collectors.toSet());
  }
}
