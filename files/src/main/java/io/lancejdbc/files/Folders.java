package io.lancejdbc.files;

import io.lancejdbc.engine.error.QueryException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells datasets from folders of data files, and data files from what lies beside them. */
final class Folders {
  /** What Spark, Hadoop and Dask keep beside their data. */
  private static final Pattern JOB_FILE =
      Pattern.compile("_(SUCCESS|temporary|(common_|spark_)?metadata|(started|committed)_.*)");

  private Folders() {}

  /** Tells whether a path is a pattern or a single local file, neither of which is a dataset. */
  static boolean namesFiles(String written) {
    try {
      Path path = FilePaths.local(written);
      return Files.exists(path) ? Files.isRegularFile(path) : written.contains("*");
    } catch (QueryException notLocal) {
      return false;
    }
  }

  /** Returns the part of a path that stands before any step with a wildcard. */
  static Path base(String written) {
    Path base = FilePaths.local(written);
    while (base.getParent() != null && !Files.exists(base)) {
      base = base.getParent();
    }
    return base;
  }

  /** Leaves out a job's own files, unless a pattern has found nothing else. */
  static List<SourceFile> dataFiles(Path base, List<SourceFile> found) {
    List<SourceFile> data =
        found.stream()
            .filter(
                file ->
                    IntStream.range(base.getNameCount(), file.path().getNameCount())
                        .noneMatch(
                            step ->
                                JOB_FILE.matcher(file.path().getName(step).toString()).matches()))
            .toList();
    return data.isEmpty() ? found : data;
  }
}
