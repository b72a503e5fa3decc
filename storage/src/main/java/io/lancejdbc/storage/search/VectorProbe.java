package io.lancejdbc.storage.search;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.VectorSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a vector index is asked for candidates.
 *
 * @param indexes those over the column, among which Lance chooses
 * @param effort the request's, or else the connection's
 * @param partitions as many as the index was asked to have, or else usually has
 */
public record VectorProbe(
    List<IndexState> indexes,
    NearestRequest request,
    long rows,
    NearestRequest.Effort effort,
    long partitions) {
  public static final String SCORE = "_distance";

  private static final int MIN_PROBES = 16;
  private static final int PARTITIONS_PER_PROBE = 10;

  /** Quantized distances only roughly order the rows, so more of them are ranked again. */
  private static final int COARSE_REFINEMENT = 10;

  private static final int FINE_REFINEMENT = 2;
  private static final int MIN_FINE_CANDIDATES = 40;
  private static final int MIN_COARSE_CANDIDATES = 100;
  private static final int AMPLE_COARSE_CANDIDATES = 500;
  private static final int MIN_EF = 64;

  /** Returns null unless an index serves the request. */
  public static @Nullable VectorProbe of(SearchScope scope, NearestRequest request) {
    if (scope.exact()
        || scope.pushdown() == PushdownMode.NEVER
        || !scope.access().isCurrent()
        || scope.hasColumn(SCORE)) {
      return null;
    }
    List<IndexState> indexes = scope.indexesOn(request.vector(), IndexState::isVector);
    // Lance chooses among them, so each must be fit for use.
    if (indexes.stream().noneMatch(index -> serves(index, request.metric()))
        || !indexes.stream()
            .allMatch(
                index ->
                    index.policy().usable()
                        && IndexPolicy.ranksRightly(index.method(), request.metric().name()))) {
      return null;
    }
    long rows = scope.table().rowCount();
    IndexDeclaration declared = scope.access().declarationOf(indexes.get(0));
    long partitions = declared == null ? 0 : declared.ownPartitions();
    return new VectorProbe(
        indexes,
        request,
        rows,
        effortOf(scope, request),
        Math.max(partitions, VectorSettings.partitions(rows)));
  }

  private static NearestRequest.Effort effortOf(SearchScope scope, NearestRequest request) {
    NearestRequest.Effort own = request.effort();
    NearestRequest.Effort usual = scope.context().findService(NearestRequest.Effort.class);
    return usual == null
        ? own
        : new NearestRequest.Effort(
            own.probes() > 0 ? own.probes() : usual.probes(),
            own.refineFactor(),
            own.ef() > 0 ? own.ef() : usual.ef());
  }

  /** Where the index does not record its metric Lance compares them, and scans if they differ. */
  private static boolean serves(IndexState index, Metric metric) {
    Metric own = Metric.of(index);
    return own == null || own == metric;
  }

  /**
   * Returns the length of a graph's search list, which Lance wants no shorter than the candidates.
   */
  public Optional<Integer> ef(int count) {
    int asked = effort.ef() > 0 ? effort.ef() : MIN_EF;
    return Optional.of(Math.max(asked, count * refinement(count).orElse(1)))
        .filter(ef -> any("HNSW"));
  }

  /** Lance tells how many partitions an index has only with all their centroids. */
  public int probes() {
    // Smaller partitions than usual are searched in greater number.
    long smallness = partitions / VectorSettings.partitions(rows);
    return effort.probes() > 0
        ? effort.probes()
        : (int) Math.max(MIN_PROBES * smallness, partitions / PARTITIONS_PER_PROBE);
  }

  /** Tells whether the user chose the probes, and so gave up recall for speed. */
  public boolean hasChosenProbes() {
    return effort.probes() > 0;
  }

  /** Returns how many times the wanted rows are ranked by their true distance, if more than one. */
  public Optional<Integer> refinement(int count) {
    long factor = effort.refineFactor();
    if (factor == 0 && !indexes.stream().allMatch(index -> index.method().endsWith("FLAT"))) {
      boolean fine = indexes.stream().allMatch(index -> index.method().endsWith("SQ"));
      long min = fine ? MIN_FINE_CANDIDATES : minCoarseCandidates();
      factor = Math.max(fine ? FINE_REFINEMENT : COARSE_REFINEMENT, (min + count - 1) / count);
    }
    int bounded = (int) Math.min(factor, Math.min(rows, Integer.MAX_VALUE / 2) / count + 1);
    return Optional.of(bounded).filter(times -> times > 1);
  }

  /**
   * Where tight clusters share a partition, the codes tell the clusters apart but not the rows of
   * one. So the candidates are more than a partition holds.
   */
  private long minCoarseCandidates() {
    long partition = rows / VectorSettings.partitions(rows);
    return Math.max(MIN_COARSE_CANDIDATES, Math.min(AMPLE_COARSE_CANDIDATES, partition * 3 / 2));
  }

  private boolean any(String methodPart) {
    return indexes.stream().anyMatch(index -> index.method().contains(methodPart));
  }

  String describe() {
    return "index="
        + indexes.stream().map(index -> SqlText.name(index.name())).collect(Collectors.joining(","))
        + " probes="
        + probes();
  }
}
