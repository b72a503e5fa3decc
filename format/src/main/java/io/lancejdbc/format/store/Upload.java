package io.lancejdbc.format.store;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A new object. A small one takes one request, and a large one is sent in parts as it grows. */
final class Upload implements NewFile {
  /** Some stores want parts of one size. S3 takes 10,000 of them. */
  static final int PART_BYTES = 10 << 20;

  private static final int MAX_PARTS_IN_FLIGHT = 2;

  private final Requests requests;
  private final String key;
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final Queue<Future<String>> inFlight = new ArrayDeque<>();
  private final List<String> parts = new ArrayList<>();
  private @Nullable String id;
  private long size;

  Upload(Requests requests, String key) {
    this.requests = requests;
    this.key = key;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (buffer.size() == PART_BYTES) {
        sendPart();
      }
      int count = Math.min(length - done, PART_BYTES - buffer.size());
      buffer.write(bytes, offset + done, count);
      done += count;
    }
    size += length;
  }

  private void sendPart() throws IOException {
    String upload = id != null ? id : requests.get(bucket -> bucket.startUpload(key));
    id = upload;
    awaitParts(MAX_PARTS_IN_FLIGHT - 1);
    byte[] bytes = buffer.toByteArray();
    buffer.reset();
    int number = parts.size() + inFlight.size() + 1;
    inFlight.add(
        Requests.THREADS.submit(
            () -> requests.get(bucket -> bucket.putPart(key, upload, number, bytes))));
  }

  private void awaitParts(int left) throws IOException {
    while (inFlight.size() > left) {
      parts.add(requests.await(inFlight.element()));
      inFlight.remove();
    }
  }

  @Override
  public void finish() throws IOException {
    String upload = id;
    if (upload == null) {
      byte[] bytes = buffer.toByteArray();
      requests.run(bucket -> bucket.put(key, bytes, false));
      return;
    }
    sendPart();
    awaitParts(0);
    try {
      requests.run(bucket -> bucket.finishUpload(key, upload, parts));
    } catch (StoreException e) {
      // A repeated request finds no upload if the first one completed it.
      if (e.fault() != StoreException.Fault.MISSING
          || requests.get(bucket -> bucket.describe(key)).size() != size) {
        throw e;
      }
    }
    id = null;
  }

  /** Does not wait for the store, whose silence may be why the upload is given up. */
  @Override
  public void close() {
    String upload = id;
    id = null;
    inFlight.forEach(part -> part.cancel(true));
    if (upload != null) {
      Requests.THREADS.execute(() -> abort(upload));
    }
  }

  private void abort(String upload) {
    try {
      requests.uncancelled().run(bucket -> bucket.abortUpload(key, upload));
    } catch (IOException | RuntimeException e) {
      // Nobody sees the parts, and the bucket's lifecycle rules can remove them.
    }
  }
}
