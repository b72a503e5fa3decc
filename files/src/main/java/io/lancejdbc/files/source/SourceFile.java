package io.lancejdbc.files.source;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A file as it was when a statement found it. */
public record SourceFile(Path path, long size, Instant modified, @Nullable Object identity) {
  public static final int BUFFER_SIZE = 1 << 16;

  public static final LongConsumer UNMETERED = bytes -> {};

  public static SourceFile of(Path path) throws IOException {
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    if (!file.isRegularFile()) {
      throw new IOException(
          file.isDirectory()
              ? "it is a folder; name its files by a pattern, such as /*.parquet"
              : "it is not a regular file");
    }
    return new SourceFile(path, file.size(), file.lastModifiedTime().toInstant(), file.fileKey());
  }

  /** Returns the content, unpacked if it is gzip's, as a stream that supports marks. */
  InputStream open() throws IOException {
    return open(UNMETERED);
  }

  /** As {@link #open()}, and tells a meter of the bytes that are taken from the file. */
  public InputStream open(LongConsumer meter) throws IOException {
    checkUnchanged();
    InputStream metered =
        new ProxyInputStream(Files.newInputStream(path)) {
          @Override
          protected void afterRead(int count) {
            meter.accept(Math.max(0, count));
          }
        };
    InputStream in = new BufferedInputStream(metered, BUFFER_SIZE);
    try {
      in.mark(2);
      boolean packed = (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
      in.reset();
      return packed ? new BufferedInputStream(new GZIPInputStream(in, BUFFER_SIZE)) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Fails if the file has changed since its types were inferred. */
  public void checkUnchanged() throws IOException {
    if (!equals(of(path))) {
      throw new IOException("it changed while the statement ran");
    }
  }

  /** Returns a failure with this file and one of its lines before its message. */
  public QueryException at(long line, QueryException failure) {
    return at(line, "", failure);
  }

  /** As {@link #at(long, QueryException)}, and names a column unless that is empty. */
  public QueryException at(long line, String column, QueryException failure) {
    return failure
        .prefixed(this + ", line " + line + (column.isEmpty() ? "" : ", column " + column) + ": ")
        .about(path.toString())
        .atDataLine(line);
  }

  /** Returns the error for a line that is malformed or ambiguous. */
  public QueryException badLine(long line, String problem, String remedy) {
    return at(line, SqlState.BAD_VALUE.error(problem).withRemedy(remedy));
  }

  public QueryException unreadable(Exception cause) {
    return FilePaths.failure("read", path, cause);
  }

  @Override
  public String toString() {
    return FilePaths.quoted(path);
  }
}
