package io.lancejdbc.format.table;

import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.LegacyFiles.LegacyMetadata;
import java.io.IOException;

/** Reads the number of rows from a data file, for a fragment whose entry does not tell it. */
final class RowCounts {
  private static final int MAX_METADATA_BYTES = 64 << 20;
  private static final String DAMAGED = "the footer of a data file is malformed";

  private RowCounts() {}

  static int read(FragmentFile source) throws IOException {
    source.checkReadable();
    ReadContext context = new ReadContext(MAX_METADATA_BYTES, new Cancellation());
    try (FileInput input = new FileInput(source.location(), context)) {
      long rows = source.isLegacy() ? legacyRows(input) : input.describe().getRows();
      return Expect.atMost(rows, Integer.MAX_VALUE, DAMAGED);
    } catch (InvalidProtocolBufferException e) {
      throw new MalformedFileException(DAMAGED, e);
    }
  }

  /** A legacy file ends as a manifest does, with a message that follows its own length. */
  private static long legacyRows(FileInput input) throws IOException {
    ByteRange file = new ByteRange(0, input.file().size());
    ByteRange footer = file.part(file.size() - Sections.FOOTER_BYTES, Sections.FOOTER_BYTES);
    long position = new Sections(input.read(footer)).mainPosition();
    int length = Bytes.getInt(input.read(file.part(position, Integer.BYTES)), 0);
    LegacyMetadata metadata =
        LegacyMetadata.parseFrom(input.read(file.part(position + Integer.BYTES, length)));
    int starts = metadata.getBatchStartsCount();
    return starts == 0 ? 0 : metadata.getBatchStarts(starts - 1);
  }
}
