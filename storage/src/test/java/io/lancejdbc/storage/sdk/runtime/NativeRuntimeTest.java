package io.lancejdbc.storage.sdk.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.storage.natives.BundledLibrary;
import io.lancejdbc.storage.natives.Platform;
import io.lancejdbc.storage.natives.PrivateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Session;

class NativeRuntimeTest {
  @TempDir Path folder;

  @Test
  void loadingTwiceLeavesLanceCallable() {
    NativeRuntime.ensureLoaded();
    NativeRuntime.ensureLoaded();

    try (Session session = Session.builder().build()) {
      assertThat(session.sizeBytes()).isNotNegative();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, This jar holds no Lance library for linux-x86-64",
    "Linux, aarch64, This jar holds no Lance library for linux-aarch64",
    "Mac OS X, aarch64, This jar holds no Lance library for darwin-aarch64",
    "Mac OS X, x86_64, Lance has no native library for darwin-x86-64",
    "Windows 11, amd64, Lance has no native library for windows-x86-64"
  })
  void missingLibraryNamesThePlatform(String system, String processor, String message) {
    assertThat(Platform.of(system, processor).missingLibrary()).hasMessageStartingWith(message);
  }

  @Test
  void newCacheIsClosedToOthers() throws IOException {
    Path cache = PrivateFolder.open(folder.resolve("a/b"));

    assertThat(Files.getPosixFilePermissions(cache))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(cache).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rwxrwx---", "rwx---rwx"})
  void cacheInOrUnderAnOpenFolderIsRefused(String permissions) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));

    for (Path cache : List.of(folder, folder.resolve("below"))) {
      assertThatIOException()
          .isThrownBy(() -> PrivateFolder.open(cache))
          .withMessage("other users can write to " + folder.toRealPath());
    }
  }

  @Test
  void copyIsExtractedOnce() throws IOException {
    Path copy = library("code").cachedCopy(folder, 0);
    Files.setLastModifiedTime(copy, FileTime.fromMillis(0));

    assertThat(library("code").cachedCopy(folder, 0)).isEqualTo(copy).hasContent("code");
    assertThat(Files.getLastModifiedTime(copy).toMillis()).isZero();
  }

  @Test
  void truncatedCopyIsReplaced() throws IOException {
    Files.writeString(library("code").cachedCopy(folder, 0), "co");

    assertThat(library("code").cachedCopy(folder, 0)).hasContent("code");
  }

  @Test
  void versionsAndClassLoadersGetTheirOwnCopies() throws IOException {
    Path first = library("code").cachedCopy(folder, 0);

    assertThat(library("edoc").cachedCopy(folder, 0)).isNotEqualTo(first).hasContent("edoc");
    assertThat(Files.isSameFile(library("code").cachedCopy(folder, 1), first)).isFalse();
  }

  @Test
  void unusableCacheNamesTheRemedy() throws IOException {
    BundledLibrary library = library("code");
    Path file = Files.createFile(folder.resolve("file"));

    assertThatThrownBy(() -> library.load(List.of(file)))
        .isInstanceOf(QueryException.class)
        .hasMessageContainingAll(file.toString(), "-Dlancejdbc.cache=");
  }

  private BundledLibrary library(String content) throws IOException {
    Path source = Files.writeString(folder.resolve("source"), content);
    return new BundledLibrary(source.toUri().toURL(), "libsample.so");
  }
}
