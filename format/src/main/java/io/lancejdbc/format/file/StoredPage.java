package io.lancejdbc.format.file;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.DataFiles.EncodingEntry;
import io.lancejdbc.format.proto.Manifests.Any;
import java.io.IOException;
import java.util.List;

/** Consecutive rows of a column, and the buffers that hold them. It is equal only to itself. */
public final class StoredPage {
  private final int firstRow;
  private final int rows;
  private final List<ByteRange> buffers;
  private final EncodingEntry encoding;

  StoredPage(int firstRow, int rows, List<ByteRange> buffers, EncodingEntry encoding) {
    this.firstRow = firstRow;
    this.rows = rows;
    this.buffers = buffers;
    this.encoding = encoding;
  }

  public int firstRow() {
    return firstRow;
  }

  public int rows() {
    return rows;
  }

  public int end() {
    return firstRow + rows;
  }

  public List<ByteRange> buffers() {
    return buffers;
  }

  public ByteRange buffer(int index) throws MalformedFileException {
    Expect.that(index >= 0 && index < buffers.size(), "a page lacks a buffer");
    return buffers.get(index);
  }

  EncodingEntry encoding() {
    return encoding;
  }

  /** Returns the message that describes the encoding, which must be of a type. */
  public ByteString description(String type) throws IOException {
    if (encoding.hasDeferred()) {
      throw new UnsupportedFormatException("a deferred encoding");
    }
    Any description = encoding.getDirect().getDescription();
    Expect.that(
        description.getTypeUrl().equals(type), "a page has no encoding of its file version");
    return description.getValue();
  }
}
