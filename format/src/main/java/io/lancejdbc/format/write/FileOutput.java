package io.lancejdbc.format.write;

import io.lancejdbc.format.store.NewFile;
import java.io.IOException;

/** The end of a data file, to which bytes are appended. A small file takes one write. */
final class FileOutput {
  /** Lance's readers insist on this for the buffers of pages and of the file. */
  private static final int BUFFER_ALIGNMENT = 64;

  private static final int MAX_PENDING_BYTES = 256 << 10;

  private final NewFile file;
  private final ByteSink pending = new ByteSink();
  private long written;

  FileOutput(NewFile file) {
    this.file = file;
  }

  /** Returns where to append. Whoever appends much calls {@link #drain} now and then. */
  ByteSink sink() {
    return pending;
  }

  long position() {
    return written + pending.size();
  }

  void align(int alignment) {
    pending.putZeros((int) (-position() & (alignment - 1)));
  }

  /** Returns the position of a buffer that begins now. */
  long startBuffer() {
    align(BUFFER_ALIGNMENT);
    return position();
  }

  void write(byte[] bytes, int offset, int length) throws IOException {
    if (length < MAX_PENDING_BYTES) {
      pending.put(bytes, offset, length);
      drain();
    } else {
      flush();
      file.write(bytes, offset, length);
      written += length;
    }
  }

  /** Writes what is pending, if that is much. */
  void drain() throws IOException {
    if (pending.size() >= MAX_PENDING_BYTES) {
      flush();
    }
  }

  void flush() throws IOException {
    file.write(pending.array(), 0, pending.size());
    written += pending.size();
    pending.clear();
  }
}
