package io.lancejdbc.format.store;

import io.lancejdbc.engine.spill.ScratchFolder;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A folder that can be synced wherever it moves, and whatever interrupts the thread. */
final class OpenFolder implements AutoCloseable {
  /** Stands for a folder that is not to be synced, or cannot be. */
  static final OpenFolder NONE = new OpenFolder(null);

  private final @Nullable AsynchronousFileChannel channel;

  private OpenFolder(@Nullable AsynchronousFileChannel channel) {
    this.channel = channel;
  }

  static OpenFolder of(Path folder) throws IOException {
    try {
      return LocalWrites.isWindows(folder) || ScratchFolder.contains(folder)
          ? NONE
          : new OpenFolder(AsynchronousFileChannel.open(folder, StandardOpenOption.READ));
    } catch (AccessDeniedException e) {
      // It may be entered but not listed.
      return NONE;
    }
  }

  void sync() throws IOException {
    try {
      if (channel != null) {
        channel.force(false);
      }
    } catch (IOException e) {
      // Some network file systems cannot sync a folder, and say so in this way only.
      if (!"Invalid argument".equals(e.getMessage())) {
        throw e;
      }
    }
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // Nothing was written through it.
    }
  }
}
