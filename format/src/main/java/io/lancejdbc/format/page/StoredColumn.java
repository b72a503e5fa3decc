package io.lancejdbc.format.page;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The pages of one column in a data file of Lance's format 2.1 or 2.2. */
public final class StoredColumn {
  private static final int FOOTER_BYTES = 40;
  private static final int FOOTER_COLUMN_TABLE = 8;
  private static final int FOOTER_COLUMN_COUNT = 28;
  private static final int FOOTER_MAJOR = 32;
  private static final int FOOTER_MINOR = 34;
  private static final int FOOTER_MAGIC = 36;
  private static final int MAGIC = 0x434E414C;
  private static final int ENTRY_BYTES = 16;
  private static final int COLUMN_PAGES = 2;

  final Path file;
  final List<Page> pages = new ArrayList<>();

  private StoredColumn(Path file) {
    this.file = file;
  }

  /**
   * Reads the metadata of a column that should have so many rows.
   *
   * @throws IOException if the file cannot be read, or has any layout that this package lacks
   */
  public static StoredColumn read(Path file, int index, ValueFormat format, long rows)
      throws IOException {
    StoredColumn column = new StoredColumn(file);
    long found = 0;
    try (FileChannel channel = FileChannel.open(file)) {
      for (ByteString description : metadata(channel, index).all(COLUMN_PAGES)) {
        Page page = new Page(new Message(description), format, channel);
        column.pages.add(page);
        found += page.rows;
      }
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("a dictionary points outside itself", e);
    }
    Message.expect(found == rows);
    return column;
  }

  /** Returns the heap that the largest of its dictionaries takes. */
  long dictionaryBytes() {
    return pages.stream().mapToLong(page -> page.dictionaryBytes).max().orElse(0);
  }

  private static Message metadata(FileChannel channel, int index) throws IOException {
    byte[] footer = Bytes.read(channel, channel.size() - FOOTER_BYTES, FOOTER_BYTES);
    int minor = Bytes.getChar(footer, FOOTER_MINOR);
    Message.expect(
        Bytes.getInt(footer, FOOTER_MAGIC) == MAGIC
            && Bytes.getChar(footer, FOOTER_MAJOR) == 2
            && (minor == 1 || minor == 2)
            && index >= 0
            && index < Bytes.getInt(footer, FOOTER_COLUMN_COUNT));
    long table = Bytes.getLong(footer, FOOTER_COLUMN_TABLE);
    byte[] entry = Bytes.read(channel, table + (long) index * ENTRY_BYTES, ENTRY_BYTES);
    byte[] bytes = Bytes.read(channel, Bytes.getLong(entry, 0), Bytes.getLong(entry, Long.BYTES));
    return new Message(ByteString.copyFrom(bytes));
  }
}
