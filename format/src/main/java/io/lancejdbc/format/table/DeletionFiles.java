package io.lancejdbc.format.table;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.roaringbitmap.RoaringBitmap;

/** Reads the files that list a fragment's deleted rows, and keeps them for later versions. */
public final class DeletionFiles {
  /** Where they lie in a table. */
  public static final String FOLDER = "_deletions";

  private static final long MAX_CACHED_BYTES =
      Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 16);
  private static final int ENTRY_BYTES = 400;

  /** A name holds a random id, so it never stands for other rows, even in a table made again. */
  private static final Cache<String, RoaringBitmap> CACHE =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MAX_CACHED_BYTES)
          .<String, RoaringBitmap>weigher((name, rows) -> ENTRY_BYTES + rows.getSizeInBytes())
          .build();

  private DeletionFiles() {}

  /** Returns the name of a fragment's deletion file within its folder. */
  public static String name(long fragment, DeletionFileEntry file) {
    return fragment
        + "-"
        + Long.toUnsignedString(file.getReadVersion())
        + "-"
        + Long.toUnsignedString(file.getId())
        + (file.getKind() == DeletionFileEntry.Kind.BITMAP ? ".bin" : ".arrow");
  }

  /** Takes over the rows of a file that was just written, which the next statement will want. */
  public static void remember(
      Store table, int fragment, DeletionFileEntry file, RoaringBitmap rows) {
    CACHE.put(table.folder(FOLDER).uri() + "/" + name(fragment, file), rows);
  }

  static RoaringBitmap read(Store folder, int fragment, DeletionFileEntry file, int physicalRows)
      throws IOException {
    if (file.getKind() == DeletionFileEntry.Kind.UNRECOGNIZED) {
      throw new UnsupportedFormatException("deletion files of kind " + file.getKindValue());
    }
    String name = name(fragment, file);
    String location = folder.uri() + "/" + name;
    try {
      RoaringBitmap rows = CACHE.getIfPresent(location);
      if (rows != null) {
        check(rows, file, physicalRows);
        return rows;
      }
      byte[] bytes = WholeFiles.read(folder, name);
      rows =
          file.getKind() == DeletionFileEntry.Kind.BITMAP
              ? Bitmaps.parse(ByteBuffer.wrap(bytes), physicalRows)
              : ArrowDeletions.parse(bytes, physicalRows);
      check(rows, file, physicalRows);
      rows.runOptimize();
      rows.trim();
      CACHE.put(location, rows);
      return rows;
    } catch (MalformedFileException e) {
      throw new MalformedFileException(
          "the deletion file " + location + " is damaged: " + e.getMessage(), e);
    }
  }

  private static void check(RoaringBitmap rows, DeletionFileEntry file, int physicalRows)
      throws MalformedFileException {
    if (file.getDeletedRows() != 0 && file.getDeletedRows() != rows.getLongCardinality()) {
      throw new MalformedFileException(
          "it lists " + rows.getLongCardinality() + " rows, not " + file.getDeletedRows());
    }
    if (!rows.isEmpty() && Integer.toUnsignedLong(rows.last()) >= physicalRows) {
      throw new MalformedFileException("it lists a row that its fragment does not have");
    }
  }
}
