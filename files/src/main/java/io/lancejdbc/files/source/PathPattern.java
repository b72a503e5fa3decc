package io.lancejdbc.files.source;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.lancejdbc.format.store.LocalPaths;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A path in SQL, divided into the part that exists and the steps after it, which may hold
 * wildcards.
 */
record PathPattern(Path base, List<String> steps) {
  private static final CharMatcher SEPARATOR = CharMatcher.anyOf("/" + File.separator);

  /** The wildcards that no {@link Path} can hold. */
  private static final CharMatcher RESERVED =
      CharMatcher.anyOf(File.separatorChar == '/' ? "" : "*?");

  static PathPattern of(String written) {
    List<String> steps = new ArrayList<>();
    String head = written;
    int reserved = RESERVED.indexIn(written);
    if (reserved >= 0) {
      int end = SEPARATOR.lastIndexIn(written.substring(0, reserved)) + 1;
      head = end == 0 ? "." : written.substring(0, end);
      Splitter.on(SEPARATOR).omitEmptyStrings().split(written.substring(end)).forEach(steps::add);
    }
    Path base = FilePaths.local(head);
    for (; base.getParent() != null && !Files.exists(base); base = base.getParent()) {
      steps.add(0, LocalPaths.fileName(base));
    }
    return new PathPattern(base, steps);
  }

  String text() {
    return SEPARATOR.trimTrailingFrom(LocalPaths.text(base))
        + File.separator
        + String.join(File.separator, steps);
  }
}
