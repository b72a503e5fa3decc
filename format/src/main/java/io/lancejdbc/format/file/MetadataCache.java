package io.lancejdbc.format.file;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import io.lancejdbc.engine.column.OutOfLine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the parsed metadata of files, columns and pages for the whole process. */
public final class MetadataCache {
  private static final long MAX_BYTES = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16);
  private static final int ENTRY_BYTES = 200;
  private static final Cache<Object, Weighted> ENTRIES =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MAX_BYTES)
          .weigher((Object key, Weighted value) -> Ints.saturatedCast(ENTRY_BYTES + value.bytes()))
          .build();

  private MetadataCache() {}

  /** An immutable value that knows about how much heap it takes. */
  public interface Weighted {
    long bytes();
  }

  public static <T extends Weighted> @Nullable T find(Object key, Class<T> type) {
    return type.cast(ENTRIES.getIfPresent(key));
  }

  /** Returns the value for a key. Two threads may both load it, since either may be cancelled. */
  public static <T extends Weighted> T get(
      Object key, Class<T> type, OutOfLine.Computation<T, IOException> load) throws IOException {
    T value = find(key, type);
    if (value == null) {
      value = OutOfLine.get(load);
      ENTRIES.put(key, value);
    }
    return value;
  }
}
