package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.rows.EncodedRows;
import io.lancejdbc.storage.table.Conflicts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Passes batches from a statement's thread to the one on which Lance pulls them. */
final class Handover {
  /** Lance pulls nothing while it encodes a page, and the statement should go on meanwhile. */
  private static final long MAX_WAITING_BYTES = 16L << 20;

  private final Deque<EncodedRows> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private boolean ended;

  /** Takes over a batch, waiting for room. Returns false if the stream was abandoned. */
  synchronized boolean put(EncodedRows rows) {
    try {
      while (waitingBytes >= MAX_WAITING_BYTES && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      rows.close();
      throw Conflicts.interrupted(e);
    }
    if (ended) {
      rows.close();
      return false;
    }
    waiting.add(rows);
    waitingBytes += rows.rows().computeBodyLength();
    notifyAll();
    return true;
  }

  /** Ends the stream after the batches that wait. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Ends the stream at once. Lance takes that for a regular end, and so names its files. */
  synchronized void abandon() {
    waiting.forEach(EncodedRows::close);
    waiting.clear();
    end();
  }

  private synchronized @Nullable EncodedRows take() throws IOException {
    try {
      while (waiting.isEmpty() && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    EncodedRows next = waiting.poll();
    waitingBytes -= next == null ? 0 : next.rows().computeBodyLength();
    notifyAll();
    return next;
  }

  ArrowReader reader(Schema schema) {
    return new ArrowReader(SharedAllocator.get()) {
      @Override
      public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        EncodedRows next = take();
        if (next == null) {
          return false;
        }
        // Loading a batch closes it.
        next.dictionaries().forEach(this::loadDictionary);
        loadRecordBatch(next.rows());
        return true;
      }

      @Override
      public long bytesRead() {
        return 0;
      }

      @Override
      protected void closeReadSource() {
        abandon();
      }

      @Override
      protected Schema readSchema() {
        return schema;
      }
    };
  }
}
