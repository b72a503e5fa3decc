package io.lancejdbc.storage.sdk.damage;

import static java.util.stream.Collectors.joining;

import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import java.io.IOException;
import java.util.Collection;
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
public final class TrialRead {
  private static final int MAX_FILTERED_ROWS = 1_024;

  private final Dataset dataset;
  private final Collection<String> columns;

  /** Prepares to read whole columns, whose names Lance can be given. */
  TrialRead(Dataset dataset, Collection<String> columns) {
    this.dataset = dataset;
    this.columns = columns;
  }

  /** Fails if a scan of some columns of a small local dataset would end the process. */
  public static void check(Dataset dataset, List<String> columns) throws IOException {
    if (isPossible() && LocalFiles.resolve(dataset.uri(), "") != null) {
      TrialRead trial = new TrialRead(dataset, columns);
      IOException failure = trial.allRows();
      if (failure != null && trial.isPanic(failure)) {
        throw new MalformedFileException("Lance cannot decode a data file");
      }
    }
  }

  /** DataFusion does not repartition for one processor. */
  static boolean isPossible() {
    return Runtime.getRuntime().availableProcessors() > 1;
  }

  boolean isPanic(IOException failure) {
    return SdkFailure.of(failure, dataset.uri()).is(Kind.PANIC);
  }

  @Nullable IOException allRows() {
    return failure("");
  }

  @Nullable IOException rowsAt(List<Long> addresses) {
    return failure(
        addresses.stream().map(String::valueOf).collect(joining(",", "WHERE _rowaddr IN (", ")")));
  }

  @Nullable IOException firstMatches(String filter) {
    return failure("WHERE " + filter + " LIMIT " + MAX_FILTERED_ROWS);
  }

  private @Nullable IOException failure(String clause) {
    List<String> names =
        columns.isEmpty()
            ? List.of("_rowaddr")
            : columns.stream().map(name -> LanceText.path(List.of(name))).toList();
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
