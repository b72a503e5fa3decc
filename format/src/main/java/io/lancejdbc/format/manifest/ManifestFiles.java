package io.lancejdbc.format.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.format.LocalFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the manifests of a local dataset, one for each version, by their names. */
final class ManifestFiles {
  /** Lance notes a version here after it has committed it. The note may lag, and may be absent. */
  static final String HINT = "latest_version_hint.json";

  private static final Pattern HINTED =
      Pattern.compile("\\{\\s*\"version\"\\s*:\\s*(\\d{1,18})\\s*}");
  private static final int MAX_HINT_BYTES = 100;
  private static final String SUFFIX = ".manifest";

  /** A name of this many digits counts down from the highest unsigned number. */
  private static final int DESCENDING_DIGITS = 20;

  /** A file system's clock may tick this slowly, so a newer modification time proves nothing. */
  private static final long COARSEST_TICK_MILLIS = 2_000;

  /** Spares each statement a listing of all versions. */
  private static final Cache<Path, Listing> LISTINGS =
      CacheBuilder.newBuilder().maximumSize(1_024).build();

  private record Listing(FileTime modified, Path latest, Path successor) {
    /** Also looks for the next manifest, since a file server's clock may lag behind ours. */
    boolean isCurrent(FileTime time) {
      return modified.equals(time) && !Files.exists(successor);
    }
  }

  private ManifestFiles() {}

  /** Returns the folder of a dataset's manifests, or null if that is on an object store. */
  static @Nullable Path folder(String uri) {
    return LocalFiles.resolve(uri, "_versions");
  }

  /** Returns the two names that Lance may give the manifest of a version. */
  static List<String> names(long number) {
    return List.of(name(number, false), name(number, true));
  }

  /** Returns the manifest with the highest number, or null if none can be found. */
  static @Nullable Path latest(Path folder) {
    // Opening the folder makes a network file system ask its server for the folder's time.
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      FileTime modified = Files.getLastModifiedTime(folder);
      Listing known = LISTINGS.getIfPresent(folder);
      if (known != null && known.isCurrent(modified)) {
        return known.latest();
      }
      boolean settled = System.currentTimeMillis() - modified.toMillis() > COARSEST_TICK_MILLIS;
      Path latest = highest(files);
      if (latest != null && settled) {
        String successor = name(number(latest) + 1, isDescending(latest.getFileName().toString()));
        LISTINGS.put(folder, new Listing(modified, latest, folder.resolve(successor)));
      }
      return latest;
    } catch (IOException | DirectoryIteratorException e) {
      // Lance gives the better message for a folder that cannot be read.
      return null;
    }
  }

  /** Returns the version that the hint names, or 0. */
  static long hinted(Path folder) {
    try (InputStream hint = Files.newInputStream(folder.resolve(HINT))) {
      Matcher found = HINTED.matcher(new String(hint.readNBytes(MAX_HINT_BYTES), UTF_8));
      return found.lookingAt() ? Long.parseLong(found.group(1)) : 0;
    } catch (IOException e) {
      return 0;
    }
  }

  /** Returns a negative number for a file that is no version of the table. */
  static long number(Path file) {
    String name = file.getFileName().toString();
    if (!name.endsWith(SUFFIX) || !Character.isDigit(name.charAt(0))) {
      return -1;
    }
    try {
      long written = Long.parseUnsignedLong(name, 0, name.length() - SUFFIX.length(), 10);
      return isDescending(name) ? ~written : written;
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  private static @Nullable Path highest(Iterable<Path> files) {
    Path latest = null;
    long highest = -1;
    for (Path file : files) {
      long number = number(file);
      if (number > highest) {
        highest = number;
        latest = file;
      }
    }
    return latest;
  }

  private static boolean isDescending(String name) {
    return name.length() == DESCENDING_DIGITS + SUFFIX.length();
  }

  private static String name(long number, boolean descending) {
    return (descending
            ? Strings.padStart(Long.toUnsignedString(~number), DESCENDING_DIGITS, '0')
            : Long.toString(number))
        + SUFFIX;
  }
}
