package io.lancejdbc.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.format.store.NewFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Store.Entry;
import io.lancejdbc.format.store.StoreException;
import io.lancejdbc.format.store.StoredFile;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.testing.Sql;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lance.Dataset;

/** What every object store does, tried on a server that has the bucket {@code lake}. */
abstract class StoreContract {
  private static final byte[] DIGITS = "0123456789".getBytes(UTF_8);

  String folder;
  Store store;

  abstract String scheme();

  abstract Map<String, String> options();

  @BeforeEach
  void open() {
    folder = scheme() + "://lake/" + UUID.randomUUID();
    store = Stores.open(folder, options());
  }

  @Test
  void filesAreReadWholeAndInRanges() throws IOException {
    store.put("a/b", DIGITS, true);
    store.put("empty", new byte[0], true);

    assertThat(store.folder("a").read("b")).isEqualTo(DIGITS);
    assertThat(store.at(folder + "/a/").read("b")).isEqualTo(DIGITS);
    assertThat(store.read("empty")).isEmpty();
    try (StoredFile file = store.open("a/b", 0)) {
      byte[] target = "-----".getBytes(UTF_8);
      file.read(7, target, 1, 3);
      assertThat(target).asString(UTF_8).isEqualTo("-789-");
      assertThat(file.size()).isEqualTo(10);
      assertThatThrownBy(() -> file.read(8, target, 0, 3)).isInstanceOf(EOFException.class);
      assertThatThrownBy(() -> file.read(11, target, 0, 1)).isInstanceOf(EOFException.class);
    }
  }

  @Test
  void aMissingFileIsNotAMissingBucket() throws IOException {
    store.put("a", DIGITS, true);
    store.delete("a");
    store.delete("a");

    assertThat(store.find("a")).isNull();
    assertThat(store.list("a")).isEmpty();
    assertThatThrownBy(() -> store.read("a")).isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> store.open("a", 0)).isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> store.at(scheme() + "://other").read("a"))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("bucket does not exist");
  }

  @Test
  void oddNamesAreListedAndReadAsWritten() throws IOException {
    List<String> names =
        List.of("a b", "a%20b", "a+b", "a$b", "café", "50%", "a?b#c", "<&'>", "[x]");
    for (String name : names) {
      store.put(name + "/" + name, name.getBytes(UTF_8), true);
    }

    assertThat(store.list("")).extracting(Entry::name).containsExactlyInAnyOrderElementsOf(names);
    for (String name : names) {
      assertThat(store.list(name)).extracting(Entry::name).containsExactly(name);
      assertThat(store.folder(name).read(name)).asString(UTF_8).isEqualTo(name);
    }
  }

  @Test
  void aListingHasOneLevelOrAllAndMayStopEarly() throws IOException {
    for (String path : List.of("d/2", "d/1", "d/3/x", "d/3/y", "d.other")) {
      store.put(path, DIGITS, true);
    }

    assertThat(store.list("d"))
        .extracting(Entry::name, Entry::folder, Entry::size)
        .containsExactlyInAnyOrder(
            tuple("1", false, 10L), tuple("2", false, 10L), tuple("3", true, 0L));
    assertThat(store.walk("d"))
        .extracting(Entry::name)
        .containsExactlyInAnyOrder("1", "2", "3/x", "3/y");
    Entry first = store.list("d", 1).get(0);
    assertThat(store.list("d", 1)).extracting(Entry::name).containsExactly("1");
    assertThat(store.find("d/1").etag()).isNotNull().isEqualTo(first.etag());
    store.put("d/1", new byte[10], true);
    assertThat(store.find("d/1").etag()).isNotEqualTo(first.etag());
  }

  @Test
  void oneOfSeveralWritersWins() throws IOException {
    int[] winners = IntStream.range(0, 6).parallel().filter(this::claims).toArray();

    assertThat(winners).hasSize(1);
    assertThat(store.read("claim")).containsExactly(winners[0]);
  }

  private boolean claims(int writer) {
    try {
      return store.putIfAbsent("claim", new byte[] {(byte) writer}, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aFileOfAnySizeAppearsOnlyWhenFinished() throws IOException {
    for (int size : new int[] {5, (20 << 20) + 3}) {
      byte[] bytes = new byte[size];
      new Random(size).nextBytes(bytes);
      try (NewFile kept = store.create("kept" + size);
          NewFile dropped = store.create("dropped")) {
        dropped.write(bytes, 0, size / 2 + 2);
        kept.write(bytes, 0, 2);
        kept.write(bytes, 2, size - 2);
        kept.finish();
      }

      byte[] read = new byte[size];
      store.open("kept" + size, size).read(0, read, 0, size);
      assertThat(read).isEqualTo(bytes);
      assertThat(store.find("dropped")).isNull();
    }
  }

  @Test
  void aLocationNamesTheSameKeysAsForLance() throws IOException, SQLException {
    for (String name : List.of("plain", "a$b", "a b", "café")) {
      String table = folder + "/" + name + "/t.lance";
      createWithSdk(table);

      assertThat(Stores.open(table, options()).list("_versions")).as(name).isNotEmpty();
      try (Connection connection = connect(table)) {
        assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("0");
      }
    }
  }

  @Test
  void tablesAreWrittenAndReadBySql() throws SQLException {
    try (Connection connection = connect(folder)) {
      Sql.execute(connection, "CREATE SCHEMA s");
      Sql.execute(connection, "CREATE TABLE s.t AS SELECT i, 'x' || i AS x FROM range(5) r(i)");
      Sql.execute(connection, "DELETE FROM s.t WHERE i < 3");

      assertThat(Sql.column(connection, "SELECT x FROM s.t ORDER BY i"))
          .containsExactly("x3", "x4");
    }
  }

  private Connection connect(String location) throws SQLException {
    Properties properties = new Properties();
    options().forEach((name, value) -> properties.put("storage." + name, value));
    return DriverManager.getConnection("jdbc:lance:" + location, properties);
  }

  private void createWithSdk(String uri) {
    NativeRuntime.checkLibrary("write a table");
    Schema schema = new Schema(List.of(Field.nullable("i", new ArrowType.Int(32, true))));
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator()) {
      Dataset.write()
          .allocator(allocator)
          .schema(schema)
          .uri(uri)
          .storageOptions(options())
          .execute()
          .close();
    }
  }
}
