package io.lancejdbc.engine.spill;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Batches in a temporary file that only this user can read. Any number of threads may write and
 * read at once. The file is removed when it is closed, at the latest with its execution.
 */
public final class SpillFile implements AutoCloseable {
  private static final int BLOCK_BYTES = 256 << 10;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final ExecutionContext context;
  private final List<DataType> types;
  private final FileChannel channel;
  private final OpenFiles openFiles;
  private long length;

  private SpillFile(ExecutionContext context, List<DataType> types, FileChannel channel) {
    this.context = context;
    this.types = List.copyOf(types);
    this.channel = channel;
    this.openFiles = context.shared(OpenFiles.class, OpenFiles.class, OpenFiles::new);
  }

  public static SpillFile create(ExecutionContext context, List<DataType> types) {
    Path directory = context.settings().tempDirectory();
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      Path path = Files.createTempFile(directory, "lance-jdbc-", ".spill");
      SpillFile file = new SpillFile(context, types, open(path));
      file.openFiles.files.add(file);
      return file;
    } catch (IOException e) {
      throw failure(context, e);
    }
  }

  private static FileChannel open(Path path) throws IOException {
    try {
      return FileChannel.open(
          path,
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      Files.deleteIfExists(path);
      throw e;
    }
  }

  /** Appends rows. They may be read back in smaller batches. */
  public void write(Batch batch) {
    context.cancellation().check();
    Batch decoded = batch.decode();
    long bytes = 0;
    for (Column column : decoded.columns()) {
      bytes += column.decode().estimatedBytes();
    }
    int blockRows =
        (int)
            Math.max(
                1, Math.min(batch.size(), (long) BLOCK_BYTES * batch.size() / Math.max(1, bytes)));
    for (int start = 0; start < batch.size(); start += blockRows) {
      Batch block = decoded.slice(start, Math.min(blockRows, batch.size() - start));
      BlockWriter writer = new BlockWriter(HEADER_BYTES, (int) Math.min(bytes, BLOCK_BYTES));
      block.columns().forEach(column -> writer.writeColumn(column.decode()));
      ByteBuffer buffer = writer.finish();
      context.memory().countSpilled(buffer.limit());
      append(buffer.putInt(0, buffer.limit() - HEADER_BYTES).putInt(Integer.BYTES, block.size()));
    }
  }

  private synchronized void append(ByteBuffer buffer) {
    try {
      while (buffer.hasRemaining()) {
        length += channel.write(buffer, length);
      }
    } catch (IOException e) {
      throw failure(context, e);
    }
  }

  /** Returns the position at which the next rows will be written. */
  public synchronized long position() {
    return length;
  }

  /** Streams all rows written so far, in heap columns. Closing the stream leaves the file open. */
  public Operator read() {
    return read(0, position());
  }

  /** Streams the rows that were written between two results of {@link #position}. */
  public Operator read(long from, long to) {
    AtomicLong next = new AtomicLong(from);
    return Streams.generate(() -> next.get() < to ? readBlock(next) : null);
  }

  private Batch readBlock(AtomicLong position) {
    context.cancellation().check();
    ByteBuffer header = readBytes(position, HEADER_BYTES);
    BlockReader reader = new BlockReader(readBytes(position, header.getInt()));
    int rows = header.getInt();
    List<Column> columns = new ArrayList<>(types.size());
    for (DataType type : types) {
      columns.add(reader.readColumn(type, rows));
    }
    return new Batch(columns, rows);
  }

  private ByteBuffer readBytes(AtomicLong position, int count) {
    ByteBuffer buffer = ByteBuffer.allocate(count).order(ByteOrder.nativeOrder());
    long start = position.getAndAdd(count);
    try {
      while (buffer.hasRemaining()) {
        if (channel.read(buffer, start + buffer.position()) < 0) {
          throw new EOFException("the file was cut short");
        }
      }
    } catch (IOException e) {
      throw failure(context, e);
    }
    return buffer.flip();
  }

  @Override
  public void close() {
    openFiles.files.remove(this);
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(context, e);
    }
  }

  private static QueryException failure(ExecutionContext context, IOException cause) {
    if (cause instanceof ClosedByInterruptException) {
      return SqlState.CANCELLED.error("The thread that ran the query was interrupted", cause);
    }
    String reason = Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
    return (FileFailures.isFull(cause) ? SqlState.DISK_FULL : SqlState.IO_ERROR)
        .error(
            "Cannot use a temporary file in "
                + context.settings().tempDirectory()
                + " ("
                + reason
                + "); change temp_directory or raise memory_limit",
            cause);
  }

  private static final class OpenFiles implements ExecutionContext.SharedState {
    private final Set<SpillFile> files = ConcurrentHashMap.newKeySet();

    @Override
    public void close() {
      files.forEach(SpillFile::close);
    }
  }
}
