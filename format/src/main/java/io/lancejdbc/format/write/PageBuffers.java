package io.lancejdbc.format.write;

import io.lancejdbc.format.proto.DataFiles.PageEntry;
import java.io.IOException;

/** Notes where the buffers of a page lie, as they are written one after another. */
final class PageBuffers {
  private final FileOutput out;
  private final PageEntry.Builder page = PageEntry.newBuilder();
  private long start;

  PageBuffers(FileOutput out) {
    this.out = out;
  }

  /** Begins a buffer, and returns where to write it. */
  FileOutput start() {
    start = out.startBuffer();
    return out;
  }

  void end() throws IOException {
    page.addBufferPositions(start).addBufferSizes(out.position() - start);
    out.drain();
  }

  void add(ByteSink buffer) throws IOException {
    start().write(buffer.array(), 0, buffer.size());
    end();
  }

  PageEntry.Builder page() {
    return page;
  }
}
