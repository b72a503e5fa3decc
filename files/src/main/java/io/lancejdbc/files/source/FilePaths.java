package io.lancejdbc.files.source;

import com.google.re2j.PatternSyntaxException;
import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.config.Secrets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the local files that a path in SQL means. */
public final class FilePaths {
  private static final Pattern URI = Pattern.compile("(?i)^(?!file:)[a-z][a-z0-9+.-]+://");
  private static final Pattern WILDCARD = Pattern.compile("\\*|\\?|\\[[^\\]\\[\\\\]+]");

  private FilePaths() {}

  public static Path local(String written) {
    if (URI.matcher(written).find()) {
      throw SqlState.NOT_SUPPORTED.error(
          "Only local files can be read and written, not "
              + SqlText.string(Secrets.redactUri(written)));
    }
    try {
      if (!written.isBlank()) {
        return LocalPaths.parse(written);
      }
    } catch (InvalidPathException e) {
      throw notAFileName(written, e);
    }
    throw SqlState.INVALID_ARGUMENT.error("The path of a file cannot be empty");
  }

  /**
   * Returns the file with exactly this name, or else those that match it as a pattern, ordered by
   * path.
   */
  public static List<SourceFile> matching(String written, Cancellation cancellation) {
    PathPattern pattern = PathPattern.of(written);
    try {
      SortedSet<Path> found = new TreeSet<>();
      if (pattern.steps().isEmpty()) {
        found.add(pattern.base());
      } else {
        collect(pattern.base(), pattern.steps(), found, cancellation);
      }
      if (found.isEmpty()) {
        throw SqlState.NO_SUCH_TABLE.error(
            (WILDCARD.matcher(written).find() ? "No file matches " : "There is no file ")
                + SqlText.string(pattern.text()));
      }
      List<SourceFile> files = new ArrayList<>();
      for (Path file : found) {
        files.add(SourceFile.of(file));
      }
      return files;
    } catch (InvalidPathException e) {
      throw notAFileName(written, e);
    } catch (IOException e) {
      throw failure("read", pattern.base(), e);
    }
  }

  public static String quoted(Path path) {
    return SqlText.string(LocalPaths.text(path));
  }

  public static QueryException failure(String verb, Path path, Exception cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof NoSuchFileException
                ? "no such file or folder"
                : Objects.requireNonNullElse(cause.getMessage(), "it ends too early");
    SqlState state = FileFailures.isFull(cause) ? SqlState.DISK_FULL : SqlState.IO_ERROR;
    return state.error("Cannot " + verb + " " + quoted(path) + ": " + reason, cause);
  }

  private static QueryException notAFileName(String written, InvalidPathException cause) {
    return SqlState.INVALID_ARGUMENT.error(
        ValueText.excerpt(written) + " is not a file name", cause);
  }

  private static void collect(
      Path path, List<String> steps, Set<Path> found, Cancellation cancellation)
      throws IOException {
    cancellation.check();
    if (steps.isEmpty() || !Files.isDirectory(path)) {
      if (steps.isEmpty() && Files.isRegularFile(path)) {
        found.add(path);
      }
      return;
    }
    String step = steps.get(0);
    List<String> rest = steps.subList(1, steps.size());
    if (!WILDCARD.matcher(step).find()) {
      collect(LocalPaths.resolve(path, step), rest, found, cancellation);
      return;
    }
    boolean anyDepth = step.equals("**");
    if (anyDepth) {
      collect(path, rest.isEmpty() ? List.of("*") : rest, found, cancellation);
    }
    com.google.re2j.Pattern pattern = glob(step);
    try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
      for (Path child : children) {
        String name = LocalPaths.fileName(child);
        boolean hidden = name.startsWith(".") && !step.startsWith(".");
        if (!hidden && pattern.matches(name) && !(anyDepth && Files.isSymbolicLink(child))) {
          collect(child, anyDepth ? steps : rest, found, cancellation);
        }
      }
    }
  }

  /** The JDK's own matcher cannot spell names beyond ASCII in the POSIX locale. */
  private static com.google.re2j.Pattern glob(String step) {
    StringBuilder regex = new StringBuilder("(?s)");
    Matcher wildcard = WILDCARD.matcher(step);
    int end = 0;
    for (; wildcard.find(); end = wildcard.end()) {
      regex.append(com.google.re2j.Pattern.quote(step.substring(end, wildcard.start())));
      regex.append(
          switch (wildcard.group()) {
            case "*" -> ".*";
            case "?" -> ".";
            default -> wildcard.group().replace("[!", "[^");
          });
    }
    try {
      return com.google.re2j.Pattern.compile(
          regex + com.google.re2j.Pattern.quote(step.substring(end)));
    } catch (PatternSyntaxException e) {
      throw SqlState.INVALID_ARGUMENT.error(ValueText.excerpt(step) + " is not a valid pattern", e);
    }
  }
}
