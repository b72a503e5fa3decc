package io.lancejdbc.storage.sdk.damage;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;

/**
 * Reads columns in the one way that survives a panic in Lance, and drops the rows.
 *
 * <p>Lance raises a decoder's panic again in the C callback that asked for the batch, where it
 * aborts the process. DataFusion's repartition runs its input as a task and reports a panic as an
 * error. A scanner's plan has no such step, but SQL gets one from DISTINCT over a union.
 */
final class TrialRead {
  static final int MAX_ROWS = 1_024;

  private final Dataset dataset;
  private final List<String> names;

  /** Prepares to read the whole columns in which some paths begin. */
  TrialRead(Dataset dataset, List<List<String>> paths) {
    this.dataset = dataset;
    List<String> columns =
        paths.stream()
            .filter(path -> LanceText.isNameable(path.get(0)))
            .map(path -> LanceText.path(path.subList(0, 1)))
            .distinct()
            .toList();
    names = columns.isEmpty() ? List.of("_rowaddr") : columns;
  }

  void checkAllRows() throws IOException {
    IOException failure = failure("");
    if (failure != null) {
      throw new MalformedFileException(failure.getMessage(), failure);
    }
  }

  /** The trial's SQL may use an index that a scanner avoids, so only a panic counts as damage. */
  void checkFilter(String filter) throws IOException {
    IOException failure = failure("WHERE " + filter + " LIMIT " + MAX_ROWS);
    if (failure != null && isPanic(failure)) {
      throw failure;
    }
  }

  boolean panicsAt(List<Long> addresses) {
    return Lists.partition(addresses, MAX_ROWS).stream()
        .map(
            some ->
                some.stream()
                    .map(String::valueOf)
                    .collect(joining(",", "WHERE _rowaddr IN (", ")")))
        .anyMatch(this::panics);
  }

  boolean panics(String clause) {
    IOException failure = failure(clause);
    return failure != null && isPanic(failure);
  }

  private boolean isPanic(IOException failure) {
    return SdkFailure.of(failure, dataset.uri()).is(Kind.PANIC);
  }

  private @Nullable IOException failure(String clause) {
    if (Runtime.getRuntime().availableProcessors() == 1) {
      // DataFusion does not repartition for one processor.
      return null;
    }
    String sql =
        "SELECT DISTINCT n FROM (SELECT "
            + names.stream()
                .map(name -> "count(" + name + ")")
                .collect(joining(", ", "greatest(", ")"))
            + " AS n FROM (SELECT "
            + String.join(", ", names)
            + " FROM dataset "
            + clause
            + ") UNION ALL SELECT 0)";
    ArrowReader reader;
    try {
      reader = dataset.sql(sql).withRowAddr(true).intoBatchRecords();
    } catch (IOException | RuntimeException e) {
      // A query that cannot be planned says nothing about the files.
      return null;
    }
    try (reader) {
      boolean more = true;
      while (more) {
        more = reader.loadNextBatch();
      }
      return null;
    } catch (IOException e) {
      return e;
    }
  }
}
