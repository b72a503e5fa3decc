package io.lancejdbc.format.page;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The pages of one column in a data file of Lance's format 2.1 or 2.2. */
public final class StoredColumn {
  /** The field number of the pages in a column's metadata. */
  static final int COLUMN_PAGES = 2;

  final Path file;
  final List<Page> pages = new ArrayList<>();

  private StoredColumn(Path file) {
    this.file = file;
  }

  /**
   * Reads the metadata of a column and checks its number of rows.
   *
   * @throws IOException if the file cannot be read, or has a layout that this package cannot decode
   */
  public static StoredColumn read(Path file, int index, ValueFormat format, long rows)
      throws IOException {
    StoredColumn column = new StoredColumn(file);
    long found = 0;
    try (FileChannel channel = FileChannel.open(file)) {
      for (Message description : metadata(channel, index).messages(COLUMN_PAGES)) {
        Page page = new Page(description, format, channel);
        column.pages.add(page);
        found += page.rows;
      }
    } catch (IndexOutOfBoundsException e) {
      throw new MalformedFileException("a dictionary points outside itself", e);
    }
    Message.expect(found == rows);
    return column;
  }

  /** Returns the heap that the largest of its dictionaries takes. */
  long dictionaryBytes() {
    return pages.stream().mapToLong(page -> page.dictionaryBytes).max().orElse(0);
  }

  private static Message metadata(FileChannel channel, int index) throws IOException {
    Footer footer = Footer.read(channel);
    Message.expect(
        footer.major() == 2
            && (footer.minor() == 1 || footer.minor() == 2)
            && index >= 0
            && index < footer.columnCount());
    byte[] entry =
        Bytes.read(
            channel, footer.columnTable() + (long) index * Footer.ENTRY_BYTES, Footer.ENTRY_BYTES);
    byte[] bytes = Bytes.read(channel, Bytes.getLong(entry, 0), Bytes.getLong(entry, Long.BYTES));
    return new Message(ByteString.copyFrom(bytes));
  }
}
