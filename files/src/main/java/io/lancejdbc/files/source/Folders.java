package io.lancejdbc.files.source;

import io.lancejdbc.engine.error.QueryException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells Lance datasets from folders of data files, and data files from marker files. */
public final class Folders {
  /** The marker and metadata files of Spark, Hadoop and Dask. */
  private static final Pattern JOB_FILE =
      Pattern.compile("_(SUCCESS|temporary|(common_|spark_)?metadata|(started|committed)_.*)");

  private Folders() {}

  /** Tells whether a path is a pattern or a single local file, neither of which is a dataset. */
  public static boolean namesFiles(String written) {
    try {
      PathPattern path = PathPattern.of(written);
      return path.steps().isEmpty() ? Files.isRegularFile(path.base()) : written.contains("*");
    } catch (QueryException notLocal) {
      return false;
    }
  }

  /** Returns the part of a path that stands before any step with a wildcard. */
  public static Path base(String written) {
    return PathPattern.of(written).base();
  }

  /** Leaves out marker and metadata files, unless the pattern matched nothing else. */
  public static List<SourceFile> dataFiles(Path base, List<SourceFile> found) {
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
