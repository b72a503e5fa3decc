package io.lancejdbc.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * A catalog in a zip file, which keeps what git would not: empty folders, and names that some file
 * systems refuse.
 *
 * <p>Lance writes a table's absolute path into the manifests of its branches. The archive has a
 * placeholder there instead, and since a manifest counts its bytes, every catalog's path is made as
 * long as the placeholder.
 */
final class CatalogArchive {
  private static final String PLACEHOLDER = Strings.padEnd("/CATALOG", 200, '_');

  private CatalogArchive() {}

  /** Creates a folder whose path can stand for the placeholder. */
  static Path newFolder(Path parent) throws IOException {
    Path real = parent.toRealPath();
    int room = PLACEHOLDER.length() - bytesOf(real).length() - 1;
    return Files.createDirectory(real.resolve("c".repeat(room)));
  }

  /** Packs a catalog that lies in a {@link #newFolder}. */
  static void pack(Path catalog, Path archive) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive));
        Stream<Path> entries = Files.walk(catalog)) {
      for (Path entry : entries.skip(1).sorted().toList()) {
        boolean folder = Files.isDirectory(entry);
        zip.putNextEntry(new ZipEntry(catalog.relativize(entry) + (folder ? "/" : "")));
        if (!folder) {
          String bytes = Files.readString(entry, ISO_8859_1).replace(bytesOf(catalog), PLACEHOLDER);
          assertThat(bytes.contains(catalog.getParent().getFileName().toString()))
              .as("%s holds a local path", entry)
              .isFalse();
          zip.write(bytes.getBytes(ISO_8859_1));
        }
      }
    }
  }

  /** Unpacks into a {@link #newFolder}, and returns that. */
  static Path unpack(Path archive, Path parent) throws IOException {
    Path catalog = newFolder(parent);
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path target = catalog.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectory(target);
        } else {
          String bytes = new String(zip.readAllBytes(), ISO_8859_1);
          Files.writeString(target, bytes.replace(PLACEHOLDER, bytesOf(catalog)), ISO_8859_1);
        }
      }
    }
    return catalog;
  }

  /** Returns one character for each byte of a path. */
  private static String bytesOf(Path path) {
    return new String(path.toString().getBytes(UTF_8), ISO_8859_1);
  }
}
