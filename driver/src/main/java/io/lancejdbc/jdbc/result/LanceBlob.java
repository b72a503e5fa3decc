package io.lancejdbc.jdbc.result;

import com.google.common.primitives.Bytes;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A binary value that is fetched as it is read. Writing changes a private copy, never a table. */
public final class LanceBlob implements Blob {
  private static final int FETCH_BYTES = 1 << 20;

  private final @Nullable ResultSource source;
  private @Nullable BlobValue value;

  /** The source is the result whose table the bytes come from, if they come from one. */
  public LanceBlob(BlobValue value, @Nullable ResultSource source) {
    this.value = value;
    this.source = source;
  }

  @Override
  public long length() throws SQLException {
    return SqlExceptions.call(() -> fetch(BlobValue::length));
  }

  @Override
  public byte[] getBytes(long position, int length) throws SQLException {
    int available = Ranges.length(position, length, length());
    return SqlExceptions.call(() -> fetch(blob -> blob.read(position - 1, available)));
  }

  @Override
  public InputStream getBinaryStream() throws SQLException {
    return SqlExceptions.call(this::stream);
  }

  @Override
  public InputStream getBinaryStream(long position, long length) throws SQLException {
    Ranges.check(position, length, length());
    return stream(position - 1, length);
  }

  InputStream stream() {
    return stream(0, fetch(BlobValue::length));
  }

  private InputStream stream(long start, long length) {
    return new BufferedInputStream(
        new Range(start, start + length), (int) Math.min(length + 1, FETCH_BYTES));
  }

  @Override
  public long position(byte[] pattern, long start) throws SQLException {
    SqlExceptions.checkNotNull("pattern", pattern);
    int found =
        SqlExceptions.call(() -> Bytes.indexOf(getBytes(start, Integer.MAX_VALUE), pattern));
    return found < 0 ? -1 : start + found;
  }

  @Override
  public long position(Blob pattern, long start) throws SQLException {
    SqlExceptions.checkNotNull("pattern", pattern);
    return position(
        SqlExceptions.call(() -> pattern.getBytes(1, Math.toIntExact(pattern.length()))), start);
  }

  @Override
  public int setBytes(long position, byte[] bytes) throws SQLException {
    SqlExceptions.checkNotNull("bytes", bytes);
    return setBytes(position, bytes, 0, bytes.length);
  }

  @Override
  public int setBytes(long position, byte[] bytes, int offset, int length) throws SQLException {
    SqlExceptions.checkNotNull("bytes", bytes);
    Ranges.check(position, 0, length());
    return SqlExceptions.call(
        () -> {
          Ranges.check(offset + 1L, length, bytes.length);
          Written written =
              value instanceof Written own ? own : new Written(fetch(BlobValue::readAll));
          written.write((int) position - 1, bytes, offset, length);
          value = written;
          return length;
        });
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    Ranges.check(position, 0, length());
    return new OutputStream() {
      private long next = position;

      @Override
      public void write(int octet) throws IOException {
        write(new byte[] {(byte) octet}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          next += setBytes(next, bytes, offset, length);
        } catch (SQLException e) {
          throw new IOException(e.getMessage(), e);
        }
      }
    };
  }

  @Override
  public void truncate(long length) throws SQLException {
    Ranges.check(1, length, length());
    value = new Written(SqlExceptions.call(() -> getBytes(1, Math.toIntExact(length))));
  }

  @Override
  public void free() {
    value = null;
  }

  private <T> T fetch(Function<BlobValue, T> reader) {
    BlobValue blob = value;
    if (blob == null) {
      throw SqlState.OBJECT_CLOSED.error("The BLOB has been freed");
    }
    return source == null ? reader.apply(blob) : source.whileInUse(() -> reader.apply(blob));
  }

  private final class Range extends InputStream {
    private final long end;
    private long next;

    Range(long start, long end) {
      this.next = start;
      this.end = end;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (next == end) {
        return -1;
      }
      int count = (int) Math.min(length, end - next);
      try {
        System.arraycopy(getBytes(next + 1, count), 0, target, offset, count);
      } catch (SQLException e) {
        throw new IOException(e.getMessage(), e);
      }
      next += count;
      return count;
    }

    @Override
    public long skip(long count) {
      long skipped = Math.max(0, Math.min(count, end - next));
      next += skipped;
      return skipped;
    }
  }

  private static final class Written implements BlobValue {
    private byte[] data;
    private int size;

    Written(byte[] data) {
      this.data = data;
      this.size = data.length;
    }

    void write(int position, byte[] bytes, int offset, int length) {
      size = Math.max(size, Math.addExact(position, length));
      data = Bytes.ensureCapacity(data, size, Math.min(size, Integer.MAX_VALUE - size) / 2);
      System.arraycopy(bytes, offset, data, position, length);
    }

    @Override
    public long length() {
      return size;
    }

    @Override
    public byte[] read(long offset, int count) {
      return Arrays.copyOfRange(data, (int) offset, (int) offset + count);
    }
  }
}
