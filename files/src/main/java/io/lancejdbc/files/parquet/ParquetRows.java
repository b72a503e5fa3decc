package io.lancejdbc.files.parquet;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.files.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.dataset.scanner.ScanOptions;
import org.apache.arrow.dataset.scanner.Scanner;
import org.apache.arrow.dataset.source.Dataset;
import org.apache.arrow.dataset.source.DatasetFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Streams some columns of a Parquet file in their stored order and types. */
final class ParquetRows implements Operator {
  private final SourceFile file;
  private final List<DataType> types;

  /** In closing order: the last to be opened comes first. */
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  private final ArrowReader reader;

  /** Reads from the file itself, or from a copy of some of its row groups. */
  ParquetRows(SourceFile file, Path path, Schema schema, List<Integer> columns) {
    this.file = file;
    List<Field> fields = columns.stream().map(schema.getFields()::get).toList();
    types = fields.stream().map(ArrowTypes::of).toList();
    String[] names = fields.stream().map(Field::getName).toArray(String[]::new);
    try {
      BufferAllocator allocator = own(ArrowMemory.newRootAllocator());
      DatasetFactory factory = own(ParquetFile.factory(path, allocator));
      Dataset dataset = own(factory.finish(schema));
      Scanner scanner =
          own(dataset.newScan(new ScanOptions(Batch.TARGET_ROWS, Optional.of(names))));
      reader = own(scanner.scanBatches());
    } catch (RuntimeException e) {
      AutoCloseables.close(e, resources);
      throw file.unreadable(e);
    }
  }

  @Override
  public @Nullable Batch next() {
    try {
      while (!resources.isEmpty() && reader.loadNextBatch()) {
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        if (root.getRowCount() > 0) {
          List<Column> views = new ArrayList<>();
          types.forEach(
              type -> views.add(ArrowColumn.of(root.getVector(views.size()), type, reader)));
          return new Batch(views, root.getRowCount());
        }
      }
    } catch (IOException | RuntimeException e) {
      throw file.unreadable(e);
    }
    close();
    return null;
  }

  @Override
  public void close() {
    List<AutoCloseable> open = List.copyOf(resources);
    resources.clear();
    try {
      AutoCloseables.close(open);
    } catch (Exception e) {
      throw file.unreadable(e);
    }
  }

  private <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }
}
