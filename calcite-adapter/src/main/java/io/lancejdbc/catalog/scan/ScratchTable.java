package io.lancejdbc.catalog.scan;

import io.lancejdbc.catalog.TableSnapshot;
import io.lancejdbc.catalog.runtime.NativeRuntime;
import io.lancejdbc.engine.arrow.ArrowVectors;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.lance.Dataset;

/** Makes Lance tables of text that lie in memory alone. */
public final class ScratchTable {
  private ScratchTable() {}

  /**
   * Returns a table for the caller to close, in which a row's id is its position.
   *
   * @param source the table that errors name
   * @param rows up to a million, of VARCHAR columns
   * @param preparation changes the dataset before it is read
   */
  public static TableSnapshot of(
      TableSnapshot source,
      List<String> names,
      List<Batch> rows,
      Consumer<Dataset> preparation,
      Cancellation cancellation) {
    NativeRuntime.ensureLoaded();
    Shared<TableVersion> version =
        NativeCalls.call(
            source.location(),
            cancellation,
            () -> write(names, rows, preparation),
            Shared::release);
    NativeTables owner = new NativeTables();
    // The table is in no cache, and so must not keep the shared ones alive.
    owner.close();
    return new LanceSnapshot(owner, source.location(), version, new Cancellation());
  }

  private static Shared<TableVersion> write(
      List<String> names, List<Batch> rows, Consumer<Dataset> preparation) throws IOException {
    BufferAllocator allocator = VersionCache.INSTANCE.allocator();
    Dataset dataset;
    try (ArrowReader reader =
        new ArrowStreamReader(
            new ByteArrayInputStream(encode(names, rows, allocator)), allocator)) {
      dataset =
          Dataset.write()
              .allocator(allocator)
              .reader(reader)
              .uri("memory://" + UUID.randomUUID())
              .execute();
    }
    try {
      preparation.accept(dataset);
    } catch (RuntimeException e) {
      dataset.close();
      throw e;
    }
    Shared<TableCaches> caches = TableCaches.create();
    try {
      return TableVersion.adopt(dataset, caches);
    } finally {
      caches.release();
    }
  }

  private static byte[] encode(List<String> names, List<Batch> rows, BufferAllocator allocator)
      throws IOException {
    Schema schema =
        new Schema(
            names.stream().map(name -> Field.nullable(name, ArrowType.Utf8.INSTANCE)).toList());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
      writer.start();
      for (Batch batch : rows) {
        ArrowVectors.fill(root, batch);
        writer.writeBatch();
      }
      writer.end();
    }
    return bytes.toByteArray();
  }
}
