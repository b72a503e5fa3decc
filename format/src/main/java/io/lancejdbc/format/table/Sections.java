package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.Bytes;
import java.nio.ByteBuffer;

/** The protobuf messages in a manifest file, each of which follows its own length. */
final class Sections {
  /** The position of the main message, a version of four bytes, and the magic. */
  static final int FOOTER_BYTES = 16;

  private static final int MAGIC = 'L' | 'A' << 8 | 'N' << 16 | 'C' << 24;

  private final ByteBuffer file;

  Sections(byte[] bytes) {
    file = Bytes.view(bytes, 0, bytes.length);
  }

  /** Returns the position that the footer gives. */
  long mainPosition() throws MalformedFileException {
    int size = file.limit();
    if (size < FOOTER_BYTES || file.getInt(size - Integer.BYTES) != MAGIC) {
      throw new MalformedFileException("it does not end as a Lance file does");
    }
    return file.getLong(size - FOOTER_BYTES);
  }

  boolean has(long position) {
    int last = file.limit() - FOOTER_BYTES - Integer.BYTES;
    return position >= 0
        && position <= last
        && Integer.toUnsignedLong(file.getInt((int) position)) <= last - position;
  }

  /** Tells whether nothing lies between a section and the footer. */
  boolean isLast(long position) {
    return has(position)
        && position + Integer.BYTES + file.getInt((int) position) + FOOTER_BYTES == file.limit();
  }

  ByteString at(long position) throws MalformedFileException {
    if (!has(position)) {
      throw new MalformedFileException("a section lies outside the file");
    }
    int start = (int) position;
    return ByteString.copyFrom(file.slice(start + Integer.BYTES, file.getInt(start)));
  }

  static <T> T parse(Parser<T> parser, ByteString bytes) throws MalformedFileException {
    try {
      return parser.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new MalformedFileException("a message cannot be parsed", e);
    }
  }
}
