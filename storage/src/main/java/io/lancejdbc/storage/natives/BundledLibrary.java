package io.lancejdbc.storage.natives;

import io.lancejdbc.engine.error.SqlState;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.StringJoiner;
import java.util.jar.JarEntry;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** A native library inside a jar, which is loaded from a copy in a cache folder. */
public final class BundledLibrary {
  private final URL resource;
  private final String fileName;

  public BundledLibrary(URL resource, String fileName) {
    this.resource = resource;
    this.fileName = fileName;
  }

  /** Loads the library from the first of the folders that is private and allows it. */
  public void load(List<Path> folders) {
    StringJoiner problems = new StringJoiner("; ");
    for (Path folder : folders) {
      try {
        loadFrom(PrivateFolder.open(folder));
        return;
      } catch (IOException | UnsatisfiedLinkError e) {
        problems.add(folder + ": " + e);
      }
    }
    throw SqlState.IO_ERROR.error(
        "Cannot load "
            + fileName
            + " on "
            + Platform.current().name()
            + " ("
            + problems
            + "). Name a private folder that allows execution with -D"
            + PrivateFolder.CACHE_PROPERTY
            + "=FOLDER. On Linux the library needs glibc 2.28 or later.");
  }

  /** Each class loader of a JVM needs a file of its own; a link to a loaded one aborts the JVM. */
  private void loadFrom(Path folder) throws IOException {
    for (int copy = 0; ; copy++) {
      try {
        System.load(cachedCopy(folder, copy).toString());
        return;
      } catch (UnsatisfiedLinkError e) {
        if (!String.valueOf(e.getMessage()).contains("in another classloader")) {
          throw e;
        }
      }
    }
  }

  /** Returns the numbered copy in the folder, and extracts it if it is missing or cut short. */
  public Path cachedCopy(Path folder, int copy) throws IOException {
    Fingerprint content = fingerprint();
    Path file = folder.resolve(Long.toHexString(content.checksum()) + "-" + copy + "-" + fileName);
    if (!Files.isRegularFile(file) || Files.size(file) != content.size()) {
      extract(file);
    }
    return file;
  }

  /** Other processes may do the same at once, so the file appears whole or not at all. */
  private void extract(Path file) throws IOException {
    Path partial = Files.createTempFile(file.getParent(), fileName, ".partial");
    partial.toFile().deleteOnExit();
    try {
      try (InputStream in = resource.openStream();
          FileOutputStream out = new FileOutputStream(partial.toFile())) {
        in.transferTo(out);
        out.getFD().sync();
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private Fingerprint fingerprint() throws IOException {
    if (resource.openConnection() instanceof JarURLConnection jar) {
      JarEntry entry = jar.getJarEntry();
      if (entry.getCrc() >= 0 && entry.getSize() >= 0) {
        return new Fingerprint(entry.getCrc(), entry.getSize());
      }
    }
    try (CheckedInputStream in = new CheckedInputStream(resource.openStream(), new CRC32())) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return new Fingerprint(in.getChecksum().getValue(), size);
    }
  }

  private record Fingerprint(long checksum, long size) {}
}
