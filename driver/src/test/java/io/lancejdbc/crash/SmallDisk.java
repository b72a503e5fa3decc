package io.lancejdbc.crash;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** A writer with a tmpfs of its own, which no other process has mounted and which ends with it. */
final class SmallDisk implements AutoCloseable {
  /** In pages, and in files. */
  static final int CAPACITY = 1_024;

  private static final int PAGE = 4_096;

  enum Shortage {
    PAGES,
    FILES
  }

  private final Path folder;
  private final Writer writer;
  private final List<Path> ballast = new ArrayList<>();

  SmallDisk(Path folder) throws IOException, InterruptedException {
    String options = "size=" + CAPACITY * PAGE + ",nr_inodes=" + CAPACITY;
    String mount = "mount -t tmpfs -o " + options + " tmpfs \"$0\" && exec \"$@\"";
    String[] launcher = {
      "unshare", "--map-root-user", "--mount", "sh", "-c", mount, folder.toString()
    };
    assumeTrue(Writer.canLaunch(launcher), "this system allows no user namespaces");
    this.folder = folder;
    this.writer = new Writer(launcher);
    writer.connect(folder);
  }

  Writer writer() {
    return writer;
  }

  Path folder() {
    return folder;
  }

  /** Returns the path by which this process reaches one of the writer's. */
  Path fromOutside(Path path) {
    return Path.of("/proc/" + writer.pid() + "/root" + path);
  }

  /** Fills the disk, but for a number of pages or files. */
  void fill(Shortage shortage, int left) throws IOException {
    byte[] content = new byte[shortage == Shortage.PAGES ? PAGE : 0];
    Path file = fromOutside(folder.resolve("ballast"));
    ballast.add(Files.createFile(file));
    try {
      while (true) {
        if (shortage == Shortage.PAGES) {
          Files.write(file, content, StandardOpenOption.APPEND);
        } else {
          ballast.add(Files.createFile(file.resolveSibling("ballast-" + ballast.size())));
        }
      }
    } catch (IOException full) {
      if (shortage == Shortage.PAGES) {
        Files.write(file, new byte[(int) Files.size(file) - left * PAGE]);
      } else {
        remove(left);
      }
    }
  }

  void free() throws IOException {
    remove(ballast.size());
  }

  @Override
  public void close() {
    writer.close();
  }

  private void remove(int files) throws IOException {
    for (int removed = 0; removed < files; removed++) {
      Files.delete(ballast.remove(ballast.size() - 1));
    }
  }
}
