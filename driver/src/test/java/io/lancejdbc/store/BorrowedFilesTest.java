package io.lancejdbc.store;

import static io.lancejdbc.testing.Sql.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.Sql;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lance.Dataset;

/** Tables whose files lie elsewhere: behind a base path, or as external blobs. */
final class BorrowedFilesTest {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");
  private static final String KEY = "reader";

  @TempDir Path catalog;
  @TempDir Path bucket;
  private LoopbackServer store;

  @BeforeEach
  void start() throws IOException {
    store = new LoopbackServer(this::serve);
  }

  @AfterEach
  void stop() {
    store.close();
  }

  @Test
  void aCachedFileIsNotShownToOtherCredentials() throws Exception {
    borrow("s3://lake");
    try (Connection allowed = connect(KEY);
        Connection other = connect("other")) {
      assertThat(Sql.column(allowed, "SELECT id FROM t")).containsExactly("1", "3");
      assertFails("42501", () -> Sql.column(other, "SELECT id FROM t"));
    }
  }

  @Test
  @Timeout(20)
  void cancellingEndsTheWaitForADeletionFile() throws Exception {
    borrow("s3://lake");
    store.fallSilent();
    try (Connection connection = connect(KEY);
        Statement statement = connection.createStatement()) {
      FutureTask<Void> canceller =
          new FutureTask<>(
              () -> {
                store.awaitUnansweredRequest();
                statement.cancel();
                return null;
              });
      new Thread(canceller).start();
      assertFails("57014", () -> Sql.rows(statement.executeQuery("SELECT id FROM t")));
      assertThat(store.takeRequests()).singleElement().asString().contains("_deletions");
    }
  }

  @Test
  void aBasePathThatIsNoPathIsDamage() throws Exception {
    borrow("/no\0path");
    try (Connection connection = connect(KEY)) {
      assertFails("XX001", () -> Sql.column(connection, "SELECT id FROM t"));
    }
  }

  @Test
  void anExternalBlobOnThisMachineNeedsFileAccess() throws Exception {
    writeExternalBlob(Files.writeString(bucket.resolve("a b.txt"), "outside"));
    try (Connection open = Sql.connect(catalog);
        Connection confined = Sql.connect(catalog, "file_access=false")) {
      assertThat(Sql.rows(open, "SELECT octet_length(b), b FROM t"))
          .containsExactly(List.of("7", "\\x6f757473696465"));

      assertThat(Sql.value(confined, "SELECT count(b) FROM t")).isEqualTo("1");
      assertFails("42501", () -> Sql.value(confined, "SELECT b FROM t"));
      assertFails("42501", () -> Sql.execute(confined, "CREATE TABLE copied AS SELECT b FROM t"));
    }
  }

  /** Makes a table of which row 2 is deleted, and whose files a base path names. */
  private void borrow(String base) throws IOException {
    Path table = catalog.resolve("t.lance");
    LanceTables.write(
        table,
        List.of(LanceTables.column("id", DataType.INTEGER)),
        List.of(LanceTables.row(1), LanceTables.row(2), LanceTables.row(3)));
    LanceTables.delete(table, "id = 2");
    for (String folder : List.of("data", "_deletions")) {
      Files.move(table.resolve(folder), bucket.resolve(folder));
    }
    ForeignManifests.commit(
        ManifestFiles.latest(new LocalStore(table), null),
        manifest -> {
          manifest.addBasePathsBuilder().setId(1).setTableRoot(true).setPath(base);
          manifest.getFragmentsBuilder(0).getFilesBuilder(0).setBaseId(1);
          manifest.getFragmentsBuilder(0).getDeletionFileBuilder().setBaseId(1);
        });
  }

  private void writeExternalBlob(Path file) throws IOException {
    NativeRuntime.ensureLoaded();
    Schema schema = new Schema(List.of(FieldMetadata.structBlob("b", true)));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator()) {
      try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
          ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
        StructVector blobs = (StructVector) root.getVector(0);
        blobs.setIndexDefined(0);
        blobs
            .getChild("uri", VarCharVector.class)
            .setSafe(0, file.toUri().toString().getBytes(UTF_8));
        root.setRowCount(1);
        writer.writeBatch();
      }
      Dataset.write()
          .allocator(allocator)
          .reader(new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator))
          .uri(catalog.resolve("t.lance").toString())
          .dataStorageVersion("2.2")
          .allowExternalBlobOutsideBases(true)
          .execute()
          .close();
    }
  }

  private Connection connect(String key) throws SQLException {
    return Sql.connect(
        catalog,
        "storage.aws_endpoint=" + store.uri(),
        "storage.allow_http=true",
        "storage.aws_region=eu-west-1",
        "storage.aws_access_key_id=" + key,
        "storage.aws_secret_access_key=secret");
  }

  private Reply serve(LoopbackServer.Request request) throws IOException {
    if (!request.headers().getFirst("Authorization").contains(KEY + "/")) {
      return Reply.of(403, "text/xml", "<Error><Code>AccessDenied</Code></Error>");
    }
    byte[] file = Files.readAllBytes(bucket.resolve(request.path().substring("/lake/".length())));
    Matcher range = RANGE.matcher(String.valueOf(request.headers().getFirst("Range")));
    if (!range.matches()) {
      return new Reply(200, Map.of(), file);
    }
    return new Reply(
        206,
        Map.of("Content-Range", range.group().replace('=', ' ') + "/" + file.length),
        Arrays.copyOfRange(
            file, Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)) + 1));
  }
}
