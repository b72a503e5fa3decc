package io.lancejdbc.format.write;

import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.store.NewFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.DeletionFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ThreadLocalRandom;
import org.roaringbitmap.RoaringBitmap;

/** Writes the file that lists the deleted rows of a fragment. */
public final class DeletionFileWriter {
  /** Reading and checking a larger file again would slow each further change of its fragment. */
  private static final int MIN_REMEMBERED_ROWS = 1_024;

  private DeletionFileWriter() {}

  /** Writes all deleted rows as a bitmap, under a new name in a table's folder for such files. */
  public static DeletionFileEntry write(
      Store table, int fragment, long readVersion, RoaringBitmap rows) throws IOException {
    DeletionFileEntry entry = entry(readVersion, rows);
    RoaringBitmap runs = rows.clone();
    runs.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(runs.serializedSizeInBytes());
    runs.serialize(bytes);
    try (NewFile file = table.create("_deletions/" + DeletionFiles.name(fragment, entry))) {
      file.write(bytes.array(), 0, bytes.capacity());
      file.finish();
    }
    if (entry.getDeletedRows() >= MIN_REMEMBERED_ROWS) {
      DeletionFiles.remember(table, fragment, entry, runs);
    }
    return entry;
  }

  /** Names a file without writing it, for a version that only this process reads. */
  public static DeletionFileEntry keepInMemory(
      Store table, int fragment, long readVersion, RoaringBitmap rows) {
    DeletionFileEntry entry = entry(readVersion, rows);
    DeletionFiles.remember(table, fragment, entry, rows);
    return entry;
  }

  private static DeletionFileEntry entry(long readVersion, RoaringBitmap rows) {
    return DeletionFileEntry.newBuilder()
        .setKind(DeletionFileEntry.Kind.BITMAP)
        .setReadVersion(readVersion)
        .setId(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE))
        .setDeletedRows(rows.getLongCardinality())
        .build();
  }
}
