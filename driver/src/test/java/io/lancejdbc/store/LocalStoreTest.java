package io.lancejdbc.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Store.Entry;
import io.lancejdbc.format.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LocalStoreTest {
  @TempDir Path folder;

  @Test
  void aFolderWithAnOddNameIsFoundByItsPathAndItsUri() throws IOException {
    Store parent = Stores.open(folder.toString(), Map.of());
    for (String name : List.of("a b", "a%20b", "50%", "a#b", "caf\u00e9", "s3://x")) {
      parent.put(name + "/f", new byte[name.length()], false);

      assertThat(parent.at(parent.folder(name).uri()).read("f")).hasSize(name.length());
    }
    assertThat(parent.at(folder.toUri() + "a%20b").read("f")).hasSize(3);
  }

  @Test
  void aWalkStaysInItsFolder() throws IOException {
    Store store = Stores.open(folder.toString(), Map.of());
    store.put("outside/f", new byte[1], false);
    store.put("t/a/b/f", new byte[1], false);
    Files.createSymbolicLink(folder.resolve("t/link"), folder.resolve("outside"));

    assertThat(store.walk("t")).extracting(Entry::name).containsExactlyInAnyOrder("a/b/f", "link");
    assertThat(store.walk("missing")).isEmpty();
  }
}
