package io.lancejdbc.format.page;

import io.lancejdbc.format.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * The last bytes of a data or index file. Each of its two tables holds a position and a length for
 * every column's metadata or every global buffer.
 *
 * @param position where the footer begins
 */
record Footer(
    long position,
    long metadataStart,
    long columnTable,
    long bufferTable,
    int bufferCount,
    int columnCount,
    int major,
    int minor) {
  static final int ENTRY_BYTES = 16;
  private static final int BYTES = 40;
  private static final int MAGIC = 0x434E414C;

  static Footer read(FileChannel file) throws IOException {
    long position = file.size() - BYTES;
    byte[] bytes = Bytes.read(file, position, BYTES);
    Message.expect(Bytes.getInt(bytes, 36) == MAGIC);
    return new Footer(
        position,
        Bytes.getLong(bytes, 0),
        Bytes.getLong(bytes, 8),
        Bytes.getLong(bytes, 16),
        Bytes.getInt(bytes, 24),
        Bytes.getInt(bytes, 28),
        Bytes.getChar(bytes, 32),
        Bytes.getChar(bytes, 34));
  }

  /** Tells whether the file is of format 2.0, which is also written as 0.3, of 2.1 or of 2.2. */
  boolean isKnownVersion() {
    return major == 0 ? minor == 3 : major == 2 && minor <= 2;
  }
}
