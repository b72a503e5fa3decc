package io.lancejdbc.format.file;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;

/**
 * What one statement allows the readers of its files.
 *
 * @param memoryLimit bounds each allocation
 * @param fileAccess whether external blobs, which may name any file, can be read
 */
public record ReadContext(long memoryLimit, boolean fileAccess, Cancellation cancellation) {
  /** Lance's pages hold 8 MB and may have to be expanded whole, so no lower limit could work. */
  private static final long MIN_LIMIT = 16L << 20;

  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  /** Creates a context without file access. */
  public ReadContext(long memoryLimit, Cancellation cancellation) {
    this(memoryLimit, false, cancellation);
  }

  public static ReadContext of(ExecutionContext statement) {
    ExecutionSettings settings = statement.settings();
    return new ReadContext(settings.memoryLimit(), settings.fileAccess(), statement.cancellation());
  }

  /** Returns a length as that of an array with elements of some size, if such an array may be. */
  public int allow(long length, int elementBytes) {
    if (length > Math.min(MAX_ARRAY_LENGTH, Math.max(MIN_LIMIT, memoryLimit) / elementBytes)) {
      throw SqlState.MEMORY_LIMIT
          .error(
              "Stored values that must be read together take " + length * elementBytes + " bytes")
          .withRemedy("raise memory_limit, which helps up to 2 GB");
    }
    return (int) length;
  }
}
