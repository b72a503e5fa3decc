package io.lancejdbc.storage.sdk.damage;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.DataFile;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileCheck;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.storage.sdk.version.SdkLimits;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers for the whole process which checks a local file has passed, until it changes. */
final class VerifiedFiles {
  private static final Cache<String, State> KNOWN =
      CacheBuilder.newBuilder().maximumSize(100_000).build();

  private VerifiedFiles() {}

  private record State(Store.Entry file, Set<Object> passed) {}

  /**
   * Checks the metadata of a file, and returns the set in which its other checks are noted.
   *
   * @param checkForChange whether to ask the file system if a known file has changed
   */
  static Set<Object> checksOf(FileLocation file, boolean checkForChange, Cancellation cancellation)
      throws IOException {
    String uri = file.store().uri() + "/" + file.path();
    State known = KNOWN.getIfPresent(uri);
    if (known != null && !checkForChange) {
      return known.passed();
    }
    Store.Entry found = file.store().find(file.path());
    if (found == null) {
      // Whoever needs the file reports that it is gone.
      return new HashSet<>();
    }
    if (known == null || !known.file().equals(found)) {
      KNOWN.invalidate(uri);
      try (FileInput input = new FileInput(file, context(cancellation))) {
        Expect.that(file.size() == 0 || file.size() == found.size(), "a file has another size");
        FileCheck.check(input.file());
        if (DataFile.isKnown(input.file().version())) {
          Expect.that(input.describe().hasSchema(), "a file has no schema");
          SdkLimits.checkParents(input.describe().getSchema().getFieldsList());
        }
      } catch (MalformedFileException | InvalidProtocolBufferException e) {
        throw new MalformedFileException("the metadata of " + uri + " is malformed", e);
      } catch (UnsupportedFormatException e) {
        // What a newer Lance adds to the metadata is no damage, and the library skips it.
      }
      known = new State(found, ConcurrentHashMap.newKeySet());
      KNOWN.put(uri, known);
    }
    return known.passed();
  }

  /** The library knows no memory limit, so a check has only that of the heap. */
  static ReadContext context(Cancellation cancellation) {
    return new ReadContext(Runtime.getRuntime().maxMemory() / 4, cancellation);
  }
}
