package io.lancejdbc.storage.sdk.damage;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.FileCheck;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.store.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers for the whole process which local files have been checked, until they change. */
public final class VerifiedFiles {
  private static final Cache<Path, Entry> KNOWN =
      CacheBuilder.newBuilder().maximumSize(100_000).build();

  private VerifiedFiles() {}

  /**
   * One state of a file.
   *
   * @param tried the columns that a trial has read; the empty name stands for any trial
   */
  public record Entry(long size, FileTime modified, Set<String> tried) {}

  /**
   * Returns what is known of a file, or null if it is malformed.
   *
   * @param checkForChange whether to ask the file system if a known file has changed
   */
  public static @Nullable Entry find(Path file, boolean checkForChange) {
    Entry known = KNOWN.getIfPresent(file);
    if (known != null && !checkForChange) {
      return known;
    }
    BasicFileAttributes found;
    try {
      found = Files.readAttributes(file, BasicFileAttributes.class);
    } catch (IOException e) {
      // Lance gives the better message for a file that cannot be read.
      return new Entry(0, FileTime.fromMillis(0), new HashSet<>());
    }
    if (known != null
        && known.size() == found.size()
        && known.modified().equals(found.lastModifiedTime())) {
      return known;
    }
    if (isDamaged(file)) {
      KNOWN.invalidate(file);
      return null;
    }
    Entry entry = new Entry(found.size(), found.lastModifiedTime(), ConcurrentHashMap.newKeySet());
    KNOWN.put(file, entry);
    return entry;
  }

  private static boolean isDamaged(Path file) {
    String name = file.getFileName().toString();
    try {
      if (name.endsWith(".lance") || name.endsWith(".idx")) {
        FileLocation location = new FileLocation(new LocalStore(file.resolveSibling("")), name, 0);
        FileCheck.check(location, new ReadContext(Long.MAX_VALUE, new Cancellation()));
      }
      return false;
    } catch (IOException e) {
      // Lance gives the better message for a file that cannot be read.
      return e instanceof MalformedFileException || e instanceof InvalidProtocolBufferException;
    }
  }
}
