package io.lancejdbc.jdbc.arrow;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.session.arrow.ArrowRows;
import java.io.IOException;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** Reads a result. Any thread may close it, which cancels a read that is under way. */
final class ResultReader extends ArrowReader {
  private final ArrowRows rows;
  private final Connection connection;
  private long bytesRead;
  private boolean closed;

  /** Takes over the rows, and keeps their connection from counting as abandoned. */
  ResultReader(BufferAllocator allocator, ArrowRows rows, Connection connection) {
    super(allocator);
    this.rows = rows;
    this.connection = connection;
    this.dictionaries = Map.of();
  }

  @Override
  public synchronized boolean loadNextBatch() throws IOException {
    try {
      if (closed) {
        throw SqlState.OBJECT_CLOSED.error("The Arrow reader is closed");
      }
      VectorSchemaRoot root = getVectorSchemaRoot();
      // A consumer may still hold the last batch's buffers, so none is written twice.
      root.clear();
      if (!rows.next(root)) {
        return false;
      }
      bytesRead += root.getFieldVectors().stream().mapToLong(FieldVector::getBufferSize).sum();
      return true;
    } catch (RuntimeException e) {
      SQLException cause = SqlExceptions.translate(e);
      throw new IOException(cause.getSQLState() + ": " + cause.getMessage(), cause);
    } finally {
      Reference.reachabilityFence(connection);
    }
  }

  @Override
  public synchronized VectorSchemaRoot getVectorSchemaRoot() throws IOException {
    return super.getVectorSchemaRoot();
  }

  @Override
  public synchronized long bytesRead() {
    return bytesRead;
  }

  @Override
  protected Schema readSchema() {
    return rows.schema();
  }

  @Override
  public void close(boolean closeReadSource) throws IOException {
    try {
      closeReadSource();
    } finally {
      synchronized (this) {
        closed = true;
        super.close(false);
      }
    }
  }

  @Override
  protected void closeReadSource() {
    rows.close();
  }
}
