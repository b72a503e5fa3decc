package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.DataFiles.FileDescription;
import io.lancejdbc.format.proto.LegacyFiles.LegacyMetadata;
import io.lancejdbc.format.store.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the number of rows from a data file, for a fragment whose entry does not tell it. */
final class RowCounts {
  /** From the end of a file of version 2 to the position of its list of global buffers. */
  private static final int BUFFER_LIST_DISTANCE = 24;

  private static final int MAX_METADATA_BYTES = 64 << 20;

  private final StoredFile file;
  private final long size;
  private final String path;

  private RowCounts(StoredFile file, String path) throws IOException {
    this.file = file;
    this.size = file.size();
    this.path = path;
  }

  static int read(FragmentFile source) throws IOException {
    source.checkReadable();
    try (StoredFile file = source.open()) {
      RowCounts counts = new RowCounts(file, source.path());
      long rows = source.isLegacy() ? counts.legacyRows() : counts.rows();
      if (rows < 0 || rows > Integer.MAX_VALUE) {
        throw counts.damaged();
      }
      return (int) rows;
    }
  }

  private long legacyRows() throws IOException {
    long position =
        new Sections(bytes(size - Sections.FOOTER_BYTES, Sections.FOOTER_BYTES).array())
            .mainPosition();
    int length = bytes(position, Integer.BYTES).getInt();
    ByteString message = ByteString.copyFrom(bytes(position + Integer.BYTES, length));
    LegacyMetadata metadata = Sections.parse(LegacyMetadata.parser(), message);
    int starts = metadata.getBatchStartsCount();
    return starts == 0 ? 0 : metadata.getBatchStarts(starts - 1);
  }

  private long rows() throws IOException {
    long list = bytes(size - BUFFER_LIST_DISTANCE, Long.BYTES).getLong();
    ByteBuffer first = bytes(list, 2 * Long.BYTES);
    ByteString message = ByteString.copyFrom(bytes(first.getLong(0), first.getLong(Long.BYTES)));
    return Sections.parse(FileDescription.parser(), message).getRows();
  }

  private ByteBuffer bytes(long position, long length) throws IOException {
    if (position < 0 || length < 0 || length > MAX_METADATA_BYTES || length > size - position) {
      throw damaged();
    }
    byte[] bytes = new byte[(int) length];
    file.read(position, bytes, 0, bytes.length);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private MalformedFileException damaged() {
    return new MalformedFileException("the footer of the data file " + path + " is damaged");
  }
}
