package io.lancejdbc.format.file;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.DataFiles.ColumnEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.StoredFile;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The end of a data or index file: its footer, and the metadata of its columns. Each of the
 * footer's two tables holds a position and a size, for every column's metadata or for every global
 * buffer.
 */
public final class DataFile implements MetadataCache.Weighted {
  private static final int FOOTER_BYTES = 40;
  private static final int ENTRY_BYTES = 16;
  private static final int MAGIC = 0x434E414C;

  /** The first read takes this much, which mostly holds the metadata, and all of a small file. */
  private static final int LOCAL_TAIL_BYTES = 16 << 10;

  private static final int REMOTE_TAIL_BYTES = 256 << 10;

  private final long size;
  private final byte[] tail;
  private final String version;
  private final long metadata;
  private final long columnTable;
  private final long bufferTable;
  private final int columnCount;
  private final int bufferCount;

  /** Files never change, but a local one may be damaged, and restored from a backup. */
  private record Key(Object folder, String path, Store.@Nullable Entry local) {}

  private record ColumnKey(Object file, int index) {}

  /** Stands for this object in the cache, without keeping its bytes. */
  private final Object identity = new Object();

  private DataFile(StoredFile file, int guess, ReadContext context) throws IOException {
    size = file.size();
    Expect.that(size >= FOOTER_BYTES, "a data file is too short");

    byte[] last = readTail(file, (int) Math.min(size, guess));
    int footer = last.length - FOOTER_BYTES;
    Expect.that(Bytes.getInt(last, footer + 36) == MAGIC, "a data file does not end as one");
    version = version(Bytes.getChar(last, footer + 32), Bytes.getChar(last, footer + 34));
    metadata = isKnown(version) ? Bytes.getLong(last, footer) : size - FOOTER_BYTES;
    columnTable = Bytes.getLong(last, footer + 8);
    bufferTable = Bytes.getLong(last, footer + 16);
    bufferCount = Bytes.getInt(last, footer + 24);
    columnCount = Bytes.getInt(last, footer + 28);
    if (isKnown(version)) {
      checkTables();
    }
    long needed = size - metadata;
    if (needed > last.length) {
      tail = readTail(file, context.allow(needed, 1));
    } else {
      tail =
          last.length == size
              ? last
              : Arrays.copyOfRange(last, (int) (last.length - needed), last.length);
    }
  }

  /** Reads the end of a file, unless that has been done since the file last changed. */
  static DataFile open(FileLocation location, ReadContext context) throws IOException {
    boolean remote = location.store().isRemote();
    String path = location.path();
    return MetadataCache.get(
        new Key(location.store().cacheKey(), path, remote ? null : location.store().find(path)),
        DataFile.class,
        () -> {
          try (StoredFile file = location.open(location.size(), context.cancellation())) {
            return new DataFile(file, remote ? REMOTE_TAIL_BYTES : LOCAL_TAIL_BYTES, context);
          }
        });
  }

  /** Returns a version as Lance names it. Version 2.0 is also written as 0.3. */
  public static String version(int major, int minor) {
    return major == 0 && minor == 3 ? "2.0" : major + "." + minor;
  }

  public static boolean isKnown(String version) {
    return version.equals("2.0") || version.equals("2.1") || version.equals("2.2");
  }

  private byte[] readTail(StoredFile file, int length) throws IOException {
    byte[] bytes = new byte[length];
    FileInput.read(file, size - length, bytes, 0, length);
    return bytes;
  }

  private void checkTables() throws MalformedFileException {
    long footer = size - FOOTER_BYTES;
    Expect.that(
        0 <= metadata
            && metadata <= columnTable
            && columnTable <= bufferTable
            && bufferTable <= footer
            && columnCount >= 0
            && columnCount <= (bufferTable - columnTable) / ENTRY_BYTES
            && bufferCount >= 1
            && bufferCount <= (footer - bufferTable) / ENTRY_BYTES,
        "the footer of a data file is malformed");
  }

  public long size() {
    return size;
  }

  public String version() {
    return version;
  }

  public int columnCount() {
    return columnCount;
  }

  public StoredColumn column(int index) throws IOException {
    Expect.that(index >= 0 && index < columnCount, "a data file lacks a column");
    return MetadataCache.get(
        new ColumnKey(identity, index),
        StoredColumn.class,
        () -> {
          ByteRange range = entry(columnTable, index);
          Expect.that(
              range.position() >= metadata,
              "the metadata of a column lies outside that of its file");
          return new StoredColumn(
              ColumnEntry.parser()
                  .parseFrom(tail, tailOffset(range.position()), (int) range.size()),
              new ByteRange(0, size));
        });
  }

  public ByteRange globalBuffer(int index) throws MalformedFileException {
    Expect.that(index >= 0 && index < bufferCount, "a data file lacks a buffer");
    return entry(bufferTable, index);
  }

  private ByteRange entry(long table, int index) throws MalformedFileException {
    int at = tailOffset(table) + index * ENTRY_BYTES;
    return new ByteRange(0, size).part(Bytes.getLong(tail, at), Bytes.getLong(tail, at + 8));
  }

  private int tailOffset(long position) {
    return (int) (position - (size - tail.length));
  }

  boolean holds(ByteRange range) {
    return range.position() >= size - tail.length;
  }

  /** Returns the bytes that were read with the footer. */
  FetchedRange tail() {
    return new FetchedRange(size - tail.length, tail);
  }

  @Override
  public long bytes() {
    return tail.length;
  }

  Object identity() {
    return identity;
  }
}
