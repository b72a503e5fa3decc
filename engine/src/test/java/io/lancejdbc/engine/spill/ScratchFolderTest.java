package io.lancejdbc.engine.spill;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
  @TempDir Path parent;

  @Test
  void removesWhatNoProcessOwnsAndNothingElse() throws IOException {
    folder("lance-jdbc-temp-11111111", ".owner-1-1", 1, 0);
    folder(".lance-jdbc-22222222", "rows", 1, 8);
    Set<Path> kept =
        new HashSet<>(
            List.of(
                folder("lance-jdbc-temp-33333333", ".owner-1-1", 0, 8),
                folder("lance-jdbc-catalog-44444444", "rows", 1, 6),
                folder("lance-jdbc-55555555", "library", 1, 8)));
    try (ScratchFolder own = ScratchFolder.in(parent, "temp")) {
      ScratchFolder.removeAbandoned(parent);
      kept.add(own.path());
      assertEquals(kept, Set.copyOf(MoreFiles.listFiles(parent)));
      kept.remove(own.path());
    }
    assertEquals(kept, Set.copyOf(MoreFiles.listFiles(parent)));
  }

  private Path folder(String name, String file, int bytes, int days) throws IOException {
    Path folder = Files.createDirectory(parent.resolve(name));
    FileTime time = FileTime.from(Instant.now().minus(Duration.ofDays(days)));
    Files.setLastModifiedTime(Files.write(folder.resolve(file), new byte[bytes]), time);
    return Files.setLastModifiedTime(folder, time);
  }
}
