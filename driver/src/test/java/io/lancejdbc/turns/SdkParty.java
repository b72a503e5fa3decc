package io.lancejdbc.turns;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.testing.LanceTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.WriteParams.WriteMode;
import org.lance.cleanup.CleanupPolicy;
import org.lance.index.IndexOptions;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.OptimizeOptions;
import org.lance.index.scalar.ScalarIndexParams;
import org.lance.ipc.FullTextQuery;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.Query;
import org.lance.ipc.ScanOptions;
import org.lance.merge.MergeInsertParams;

/** The bare SDK. */
final class SdkParty implements Party, AutoCloseable {
  private final BufferAllocator allocator = ArrowMemory.newRootAllocator();
  private final Path table;
  private final Path scratch;
  private Dataset pinned;

  SdkParty(Path table, Path scratch) {
    NativeRuntime.ensureLoaded();
    this.table = table;
    this.scratch = scratch;
  }

  @Override
  public void pin() {
    pinned = open(table);
  }

  @Override
  public void insert(List<Row> rows) {
    try (Dataset dataset = take()) {
      write(dataset, rows, table, WriteMode.APPEND);
    }
  }

  @Override
  public void upsert(List<Row> rows) throws IOException {
    Path source = Files.createTempDirectory(scratch, "source");
    try (Dataset dataset = take()) {
      write(dataset, rows, source, WriteMode.CREATE);
      try (Dataset written = open(source);
          LanceScanner scanner = written.newScan();
          ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
        Data.exportArrayStream(allocator, scanner.scanBatches(), stream);
        MergeInsertParams byId = new MergeInsertParams(List.of("id")).withMatchedUpdateAll();
        dataset.mergeInsert(byId, stream).dataset().close();
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new IOException(e);
      }
    }
  }

  /** The SDK has no update. */
  @Override
  public void update(String column, String expression, String where, List<Row> rows)
      throws IOException {
    if (rows.isEmpty()) {
      take().close();
    } else {
      upsert(rows);
    }
  }

  @Override
  public void delete(String where) {
    try (Dataset dataset = take()) {
      dataset.delete(where);
    }
  }

  /** Merging into a text index can abort the JVM. */
  @Override
  public void optimize() {
    try (Dataset dataset = take()) {
      dataset.compact();
      dataset.optimizeIndices(
          OptimizeOptions.builder().indexNames(List.of("n_idx", "v_idx")).build());
    }
  }

  void index(String column) {
    IndexParams params =
        IndexParams.builder().setScalarIndexParams(ScalarIndexParams.create("btree")).build();
    try (Dataset dataset = take()) {
      dataset.createIndex(
          IndexOptions.builder(List.of(column), IndexType.BTREE, params).replace(true).build());
    }
  }

  @Override
  public void cleanUp() {
    try (Dataset dataset = take()) {
      dataset.cleanupWithPolicy(
          CleanupPolicy.builder()
              .withBeforeVersion(dataset.version())
              .withErrorIfTaggedOldVersions(false)
              .build());
    }
  }

  @Override
  public void tag(String name) {
    try (Dataset dataset = take()) {
      dataset.tags().create(name, dataset.version());
    }
  }

  @Override
  public void dropTag(String name) {
    try (Dataset dataset = take()) {
      dataset.tags().delete(name);
    }
  }

  @Override
  public void restore(String tag) {
    try (Dataset dataset = take();
        Dataset tagged = dataset.checkoutTag(tag)) {
      tagged.restore();
    }
  }

  @Override
  public List<Row> rows(String tag, String where) throws Exception {
    return scan(tag, new ScanOptions.Builder().filter(where));
  }

  @Override
  public List<String> indexes() {
    try (Dataset dataset = take()) {
      return dataset.listIndexes().stream().distinct().toList();
    }
  }

  @Override
  public List<Integer> withWord(String word) throws Exception {
    return ids(new ScanOptions.Builder().fullTextQuery(FullTextQuery.match(word, "body")));
  }

  @Override
  public List<Integer> nearest(Row row) throws Exception {
    float[] key = {row.vector().get(0).floatValue(), row.vector().get(1).floatValue()};
    Query query = new Query.Builder().setColumn("v").setKey(key).setK(1).setNprobes(20).build();
    return ids(new ScanOptions.Builder().nearest(query));
  }

  @Override
  public boolean isConflict(Exception failure) {
    return String.valueOf(failure.getMessage()).contains("Retryable commit conflict");
  }

  @Override
  public void close() {
    allocator.close();
  }

  @Override
  public String toString() {
    return "the SDK";
  }

  private List<Integer> ids(ScanOptions.Builder options) throws Exception {
    return scan(null, options).stream().map(Row::id).toList();
  }

  private List<Row> scan(String tag, ScanOptions.Builder options) throws Exception {
    List<Row> rows = new ArrayList<>();
    try (Dataset latest = take();
        Dataset tagged = tag == null ? null : latest.checkoutTag(tag);
        LanceScanner scanner =
            (tag == null ? latest : tagged)
                .newScan(options.columns(List.of("id", "n", "body")).build());
        ArrowReader reader = scanner.scanBatches()) {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        for (int i = 0; i < batch.getRowCount(); i++) {
          rows.add(
              new Row(
                  (Integer) batch.getVector("id").getObject(i),
                  (Integer) batch.getVector("n").getObject(i),
                  batch.getVector("body").getObject(i).toString()));
        }
      }
    }
    return rows;
  }

  private static void write(Dataset like, List<Row> rows, Path target, WriteMode mode) {
    List<List<Object>> values =
        rows.stream()
            .map(row -> LanceTables.row(row.id(), row.n(), row.body(), row.vector()))
            .toList();
    LanceTables.write(target, like.getSchema(), values, LanceTables.Layout.DEFAULT, mode);
  }

  private Dataset take() {
    Dataset dataset = pinned == null ? open(table) : pinned;
    pinned = null;
    return dataset;
  }

  private Dataset open(Path path) {
    return Dataset.open().allocator(allocator).uri(path.toString()).build();
  }
}
