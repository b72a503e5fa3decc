package io.lancejdbc.format.page;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;

/**
 * Checks the footer and column metadata of a local data or index file. Lance ends the process if
 * the encodings there do not parse.
 */
public final class DataFileCheck {
  // Field numbers in Lance's file2.proto, and in protobuf's Any.
  private static final int COLUMN_ENCODING = 1;

  private static final int PAGE_ENCODING = 4;
  private static final int ENCODING_DIRECT = 2;
  private static final int DIRECT_BYTES = 1;
  private static final int ANY_TYPE = 1;
  private static final int ANY_VALUE = 2;

  private static final Set<String> COLUMN_TYPES = Set.of("/lance.encodings.ColumnEncoding");
  private static final Set<String> PAGE_TYPES =
      Set.of("/lance.encodings.ArrayEncoding", "/lance.encodings21.PageLayout");

  private DataFileCheck() {}

  /** Tells whether a file of Lance's own format is certainly damaged. */
  public static boolean isDamaged(Path file) {
    if (!file.toString().endsWith(".lance") && !file.toString().endsWith(".idx")) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(file)) {
      Footer footer = Footer.read(channel);
      // Lance takes a vector index with a zeroed footer for one of the oldest format.
      Message.expect(footer.major() != 0 || footer.minor() != 0);
      if (footer.isKnownVersion()) {
        checkMetadata(channel, footer);
      }
      return false;
    } catch (MalformedFileException | InvalidProtocolBufferException e) {
      return true;
    } catch (IOException e) {
      // Lance gives the better message for a file that cannot be read.
      return false;
    }
  }

  private static void checkMetadata(FileChannel channel, Footer footer) throws IOException {
    long start = footer.metadataStart();
    long columns = footer.columnTable();
    long buffers = footer.bufferTable();
    long end = footer.position();
    Message.expect(0 <= start && start <= columns && columns <= buffers && buffers <= end);
    Message.expect(
        footer.columnCount() >= 0
            && footer.columnCount() <= (buffers - columns) / Footer.ENTRY_BYTES);
    Message.expect(
        footer.bufferCount() >= 1 && footer.bufferCount() <= (end - buffers) / Footer.ENTRY_BYTES);
    if (end - start > Bytes.MAX_LENGTH) {
      return;
    }
    byte[] metadata = Bytes.read(channel, start, end - start);
    for (int entry = 0; entry < footer.columnCount() + footer.bufferCount(); entry++) {
      boolean column = entry < footer.columnCount();
      int index = column ? entry : entry - footer.columnCount();
      int at = (int) ((column ? columns : buffers) - start) + index * Footer.ENTRY_BYTES;
      long position = Bytes.getLong(metadata, at);
      long length = Bytes.getLong(metadata, at + Long.BYTES);
      Message.expect(
          position >= (column ? start : 0) && length >= 0 && length <= columns - position);
      if (column) {
        checkColumn(
            new Message(ByteString.copyFrom(metadata, (int) (position - start), (int) length)));
      }
    }
  }

  private static void checkColumn(Message column) throws IOException {
    checkEncoding(column.message(COLUMN_ENCODING), COLUMN_TYPES);
    for (Message page : column.messages(StoredColumn.COLUMN_PAGES)) {
      checkEncoding(page.message(PAGE_ENCODING), PAGE_TYPES);
    }
  }

  private static void checkEncoding(Message encoding, Set<String> types) throws IOException {
    Message any = encoding.message(ENCODING_DIRECT).message(DIRECT_BYTES);
    Message.expect(types.contains(any.bytes(ANY_TYPE).toStringUtf8()));
    // Each of these types is a choice among messages.
    Message choice = any.message(ANY_VALUE);
    for (int field : choice.fields()) {
      choice.bytes(field).newCodedInput().skipMessage();
    }
  }
}
