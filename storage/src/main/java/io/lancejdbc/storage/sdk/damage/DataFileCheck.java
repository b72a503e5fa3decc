package io.lancejdbc.storage.sdk.damage;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Looks over the footer and column metadata of a local data or index file. Lance ends the process
 * if the encodings there do not parse.
 */
final class DataFileCheck {
  private static final int FOOTER_BYTES = 40;
  private static final int ENTRY_BYTES = 16;
  private static final int MAGIC = 0x434E414C;
  private static final int MAX_METADATA_BYTES = 64 << 20;
  private static final int MINOR_OF_VERSION_TWO = 3;
  private static final int LAST_KNOWN_MINOR = 2;

  // Field numbers in Lance's file2.proto, and in protobuf's Any.
  private static final int COLUMN_ENCODING = 1;
  private static final int COLUMN_PAGES = 2;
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
  static boolean isDamaged(Path file) {
    if (!file.toString().endsWith(".lance") && !file.toString().endsWith(".idx")) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(file)) {
      long end = channel.size() - FOOTER_BYTES;
      if (end < 0) {
        return true;
      }
      ByteBuffer footer = read(channel, end, FOOTER_BYTES);
      long start = footer.getLong();
      long table = footer.getLong();
      long buffers = footer.getLong();
      long bufferCount = footer.getInt();
      long columns = footer.getInt();
      int major = footer.getShort();
      int minor = footer.getShort();
      boolean known =
          major == 0 ? minor == MINOR_OF_VERSION_TWO : major == 2 && minor <= LAST_KNOWN_MINOR;
      // Lance takes a vector index with a zeroed footer for one of the oldest format.
      if (footer.getInt() != MAGIC || (major == 0 && minor == 0)) {
        return true;
      }
      if (!known) {
        return false;
      }
      if (start < 0
          || table < start
          || columns < 0
          || table + columns * ENTRY_BYTES > buffers
          || bufferCount < 1
          || buffers + bufferCount * ENTRY_BYTES > end
          || buffers > end
          || table > end) {
        return true;
      }
      if (end - start > MAX_METADATA_BYTES) {
        return false;
      }
      ByteBuffer metadata = read(channel, start, (int) (end - start));

      for (long entry = 0; entry < columns + bufferCount; entry++) {
        boolean column = entry < columns;
        metadata.position(
            (int)
                ((column ? table : buffers - columns * ENTRY_BYTES) + entry * ENTRY_BYTES - start));
        long position = metadata.getLong();
        long length = metadata.getLong();
        if (position < (column ? start : 0) || length < 0 || length > table - position) {
          return true;
        }
        if (column) {
          checkColumn(ByteString.copyFrom(metadata.slice((int) (position - start), (int) length)));
        }
      }
      return false;
    } catch (InvalidProtocolBufferException e) {
      return true;
    } catch (IOException e) {
      // Lance says better what is wrong with a file that cannot be read.
      return false;
    }
  }

  private static ByteBuffer read(FileChannel channel, long position, int length)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw new IOException("The file has shrunk");
      }
    }
    return bytes.flip();
  }

  private static void checkColumn(ByteString bytes) throws IOException {
    UnknownFieldSet column = UnknownFieldSet.parseFrom(bytes);
    checkEncoding(only(column, COLUMN_ENCODING), COLUMN_TYPES);
    for (ByteString page : column.getField(COLUMN_PAGES).getLengthDelimitedList()) {
      checkEncoding(only(UnknownFieldSet.parseFrom(page), PAGE_ENCODING), PAGE_TYPES);
    }
  }

  private static void checkEncoding(ByteString encoding, Set<String> types) throws IOException {
    ByteString direct = only(UnknownFieldSet.parseFrom(encoding), ENCODING_DIRECT);
    UnknownFieldSet any =
        UnknownFieldSet.parseFrom(only(UnknownFieldSet.parseFrom(direct), DIRECT_BYTES));
    if (!types.contains(only(any, ANY_TYPE).toStringUtf8())) {
      throw new InvalidProtocolBufferException("Unknown kind of encoding");
    }
    // Each of these types is a choice among messages.
    UnknownFieldSet choice = UnknownFieldSet.parseFrom(only(any, ANY_VALUE));
    for (int field : choice.asMap().keySet()) {
      only(choice, field).newCodedInput().skipMessage();
    }
  }

  private static ByteString only(UnknownFieldSet message, int field)
      throws InvalidProtocolBufferException {
    List<ByteString> values = message.getField(field).getLengthDelimitedList();
    if (values.size() != 1) {
      throw new InvalidProtocolBufferException("Missing field " + field);
    }
    return values.get(0);
  }
}
