package io.lancejdbc.format.store;

import com.google.common.base.CharMatcher;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Converts between paths and text. Lance spells file names in UTF-8, which a JVM started in the
 * POSIX locale cannot do, so names beyond ASCII travel as {@code file:} URIs, which hold raw bytes.
 */
public final class LocalPaths {
  private static final boolean UNIX = File.separatorChar == '/';
  private static final Pattern FILE_SCHEME = Pattern.compile("(?i)^file:(//(localhost)?(?=/))?");
  private static final Pattern SLASH_BEFORE_DRIVE = Pattern.compile("^/(?=[A-Za-z]:)");

  private LocalPaths() {}

  /**
   * Returns the absolute path that a user means: a {@code file:} URI, or a path that may begin with
   * {@code ~}. Escapes in a plain path are decoded only if that alone finds a file.
   */
  public static Path parse(String text) {
    String withoutScheme = FILE_SCHEME.matcher(text).replaceFirst("");
    if (withoutScheme.length() < text.length()) {
      String decoded = PercentEncoding.decode(withoutScheme);
      return absolute(UNIX ? decoded : SLASH_BEFORE_DRIVE.matcher(decoded).replaceFirst(""));
    }
    Path literal = absolute(text);
    if (text.indexOf('%') < 0 || Files.exists(literal)) {
      return literal;
    }
    Path decoded = absolute(PercentEncoding.decode(text));
    return Files.exists(decoded) ? decoded : literal;
  }

  /** Resolves a path against an absolute one. */
  public static Path resolve(Path base, String other) {
    if (!UNIX || CharMatcher.ascii().matchesAllOf(other)) {
      return base.resolve(other);
    }
    String absolute = other.startsWith("/") ? other : text(base) + "/" + other;
    try {
      return Path.of(URI.create("file://" + PercentEncoding.encodePath(absolute)));
    } catch (IllegalArgumentException e) {
      throw new InvalidPathException(other, "Not a file name");
    }
  }

  /** Returns an absolute path as text. */
  public static String text(Path path) {
    String text = path.toString();
    if (!UNIX || CharMatcher.ascii().matchesAllOf(text)) {
      return text;
    }
    return CharMatcher.is('/').trimTrailingFrom(path.toUri().getPath());
  }

  public static String fileName(Path path) {
    String text = text(path);
    return text.substring(text.lastIndexOf(File.separatorChar) + 1);
  }

  private static Path absolute(String text) {
    boolean home = text.equals("~") || text.startsWith("~/") || text.startsWith("~\\");
    String expanded = home ? System.getProperty("user.home") + text.substring(1) : text;
    return resolve(Path.of("").toAbsolutePath(), expanded).normalize();
  }
}
