package io.lancejdbc.crash;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What this Linux process holds after a garbage collection.
 *
 * @param otherMb resident memory outside the heap, if the whole heap has been touched
 */
record Usage(long heapMb, long otherMb, long threads, long files) {
  private static final Path HANDLES = Path.of("/proc/self/fd");

  static Usage now() throws IOException {
    System.gc();
    MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    return new Usage(
        heap.getUsed() >> 20,
        (status("RssAnon") >> 10) - (heap.getCommitted() >> 20),
        status("Threads"),
        MoreFiles.listFiles(HANDLES).size());
  }

  static List<Path> openFiles(Path folder) throws IOException {
    List<Path> open = new ArrayList<>();
    for (Path handle : MoreFiles.listFiles(HANDLES)) {
      try {
        open.add(Files.readSymbolicLink(handle));
      } catch (NoSuchFileException expected) {
        // The listing's own handle is closed by now.
      }
    }
    return open.stream().filter(file -> file.startsWith(folder)).toList();
  }

  private static long status(String name) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
