package io.lancejdbc.scan.random;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.SdkCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.lance.index.IndexType;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.model.InsertIntoTableRequest;
import org.lance.schema.SqlExpressions;

/** Writes with lance-core, through its namespace since only that takes Arrow's IPC format. */
final class SdkWriter implements TableWriter {
  private final Path directory;
  private final BufferAllocator allocator;
  private final DirectoryNamespace namespace;

  SdkWriter(Path directory) {
    NativeRuntime.ensureLoaded();
    this.directory = directory;
    allocator = ArrowMemory.newRootAllocator();
    namespace = new DirectoryNamespace();
    namespace.initialize(
        Map.of("root", directory.toString(), "manifest_enabled", "false"), allocator);
  }

  @Override
  public void create(String table, Input rows, String version, boolean stableRowIds)
      throws IOException {
    // A namespace cannot choose the file version, but keeps that of a table that it overwrites.
    LanceTables.Layout layout = new LanceTables.Layout(1, version, stableRowIds);
    LanceTables.write(path(table), LanceTables.schema(SdkCatalog.LABEL), List.of(), layout);
    insert(table, rows, "overwrite");
  }

  @Override
  public void append(String table, Input rows) throws IOException {
    insert(table, rows, "append");
  }

  @Override
  public void delete(String table, String filter) {
    LanceTables.delete(path(table), filter);
  }

  @Override
  public void addColumn(String table, String column, String expression) {
    SqlExpressions added = new SqlExpressions.Builder().withExpression(column, expression).build();
    LanceTables.with(path(table), dataset -> dataset.addColumns(added, Optional.empty()));
  }

  @Override
  public void dropColumn(String table, String column) {
    LanceTables.with(path(table), dataset -> dataset.dropColumns(List.of(column)));
  }

  @Override
  public void index(String table, String column) {
    LanceTables.index(path(table), column, IndexType.BTREE);
  }

  @Override
  public void close() {
    namespace.close();
    allocator.close();
  }

  private void insert(String table, Input rows, String mode) throws IOException {
    namespace.insertIntoTable(
        new InsertIntoTableRequest().id(List.of(table)).mode(mode), rows.toStream());
  }

  private Path path(String table) {
    return directory.resolve(table + ".lance");
  }
}
