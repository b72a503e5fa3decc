package io.lancejdbc.testing;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.arrow.ArrowVectors;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.lance.Dataset;
import org.lance.WriteDatasetBuilder;
import org.lance.WriteParams;
import org.lance.index.IndexOptions;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.scalar.ScalarIndexParams;

/** Makes and changes Lance tables with the SDK alone, as another program would. */
public final class LanceTables {
  private LanceTables() {}

  /** How a new table is laid out; a null file version is the oldest that holds its columns. */
  public record Layout(int rowsPerFragment, String fileVersion, boolean stableRowIds) {
    public static final Layout DEFAULT = new Layout(1 << 20, null, false);
  }

  /** Creates a table of rows that are boxed as {@code TypeKind} says; any Number serves. */
  public static void write(Path dataset, List<TableColumn> columns, List<List<Object>> rows) {
    write(dataset, schema(columns), rows, Layout.DEFAULT);
  }

  public static void write(
      Path dataset, List<TableColumn> columns, List<List<Object>> rows, int rowsPerFragment) {
    write(dataset, schema(columns), rows, new Layout(rowsPerFragment, null, false));
  }

  public static void write(Path dataset, Schema schema, List<List<Object>> rows, Layout layout) {
    write(dataset, schema, rows, layout, WriteParams.WriteMode.CREATE);
  }

  /** Creates a table of a root's rows. The root stays the caller's. */
  public static void write(Path dataset, VectorSchemaRoot root) {
    write(dataset, root, null, Layout.DEFAULT, WriteParams.WriteMode.CREATE);
  }

  /** Adds rows in a new fragment. */
  public static void append(Path dataset, List<TableColumn> columns, List<List<Object>> rows) {
    write(dataset, schema(columns), rows, Layout.DEFAULT, WriteParams.WriteMode.APPEND);
  }

  public static void write(
      Path dataset,
      Schema schema,
      List<List<Object>> rows,
      Layout layout,
      WriteParams.WriteMode mode) {
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
      List<DataType> types = schema.getFields().stream().map(ArrowTypes::of).toList();
      DataType rowType =
          DataType.struct(types.stream().map(type -> new StructField("", type)).toList());
      List<List<?>> boxed = new ArrayList<>();
      rows.forEach(row -> boxed.add((List<?>) box(row, rowType)));
      ArrowVectors.fill(root, Batch.ofRows(types, boxed));
      write(dataset, root, null, layout, mode);
    }
  }

  public static void write(
      Path dataset,
      VectorSchemaRoot root,
      DictionaryProvider dictionaries,
      Layout layout,
      WriteParams.WriteMode mode) {
    NativeRuntime.ensureLoaded();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator()) {
      try (ArrowStreamWriter writer = new ArrowStreamWriter(root, dictionaries, bytes)) {
        writer.start();
        if (root.getRowCount() > 0) {
          writer.writeBatch();
        }
      }
      WriteDatasetBuilder builder =
          Dataset.write()
              .allocator(allocator)
              .reader(alignedReader(bytes.toByteArray(), allocator))
              .uri(dataset.toString())
              .mode(mode)
              .maxRowsPerFile(layout.rowsPerFragment())
              .enableStableRowIds(layout.stableRowIds());
      if (layout.fileVersion() != null) {
        builder.dataStorageVersion(layout.fileVersion());
      } else if (hasMap(root.getSchema().getFields())) {
        builder.dataStorageVersion("2.2");
      }
      builder.execute().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lance ends the process on a decimal buffer that is not aligned to 16 bytes, as IPC's are. */
  private static ArrowReader alignedReader(byte[] stream, BufferAllocator allocator) {
    return new ArrowStreamReader(new ByteArrayInputStream(stream), allocator) {
      @Override
      protected void loadRecordBatch(ArrowRecordBatch batch) {
        try (batch) {
          List<ArrowBuf> copies = new ArrayList<>();
          for (ArrowBuf buffer : batch.getBuffers()) {
            ArrowBuf copy = allocator.buffer(buffer.capacity());
            copy.setBytes(0, buffer, 0, buffer.capacity());
            copies.add(copy.writerIndex(buffer.writerIndex()));
          }
          super.loadRecordBatch(new ArrowRecordBatch(batch.getLength(), batch.getNodes(), copies));
          copies.forEach(ArrowBuf::close);
        }
      }
    };
  }

  /** Writes ids 1 to 3 beside a dictionary column {@code c} of entry 1, NULL and entry 0. */
  public static void writeDictionary(Path table, List<String> entries, WriteParams.WriteMode mode) {
    DictionaryEncoding encoding = new DictionaryEncoding(0, false, new ArrowType.Int(8, true));
    Field codes = new Field("c", new FieldType(true, encoding.getIndexType(), encoding), null);
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        VarCharVector values = new VarCharVector("values", allocator);
        VectorSchemaRoot root =
            VectorSchemaRoot.create(
                new Schema(List.of(ArrowFields.of("id", DataType.INTEGER, false), codes)),
                allocator)) {
      ArrowVectors.fill(values, HeapColumn.of(DataType.VARCHAR, entries));
      ArrowVectors.fill(root.getVector(0), HeapColumn.of(DataType.INTEGER, List.of(1L, 2L, 3L)));
      ((TinyIntVector) root.getVector(1)).setSafe(0, 1);
      ((TinyIntVector) root.getVector(1)).setSafe(2, 0);
      root.setRowCount(3);
      DictionaryProvider dictionaries =
          new DictionaryProvider.MapDictionaryProvider(new Dictionary(values, encoding));
      write(table, root, dictionaries, Layout.DEFAULT, mode);
    }
  }

  /** Runs an action on the latest version. */
  public static void with(Path dataset, Consumer<Dataset> action) {
    NativeRuntime.ensureLoaded();
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        Dataset opened = Dataset.open().allocator(allocator).uri(dataset.toString()).build()) {
      action.accept(opened);
    }
  }

  /** Deletes the rows that match a filter in Lance's dialect. */
  public static void delete(Path dataset, String filter) {
    with(dataset, opened -> opened.delete(filter));
  }

  /** Builds a scalar index called {@code <column>_idx}. */
  public static void index(Path dataset, String column, IndexType type) {
    String method = type.name().replace("_", "").toLowerCase(Locale.ROOT);
    IndexParams params =
        IndexParams.builder().setScalarIndexParams(ScalarIndexParams.create(method)).build();
    IndexOptions options =
        IndexOptions.builder(List.of(column), type, params).replace(true).build();
    with(dataset, opened -> opened.createIndex(options));
  }

  /** Returns a column that admits NULL and has no comment. */
  public static TableColumn column(String name, DataType type) {
    return new TableColumn(name, type, true, null);
  }

  /** Returns a row, which may hold NULLs. */
  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public static Schema schema(List<TableColumn> columns) {
    List<Field> fields = new ArrayList<>();
    for (TableColumn column : columns) {
      Field field = ArrowFields.of(column.name(), column.type(), column.nullable());
      Map<String, String> metadata = new HashMap<>(field.getMetadata());
      if (column.comment() != null) {
        metadata.put("comment", column.comment());
      }
      FieldType type = new FieldType(field.isNullable(), field.getType(), null, metadata);
      fields.add(new Field(field.getName(), type, field.getChildren()));
    }
    return new Schema(fields);
  }

  private static boolean hasMap(List<Field> fields) {
    return fields.stream()
        .anyMatch(field -> field.getType() instanceof ArrowType.Map || hasMap(field.getChildren()));
  }

  private static Object box(Object value, DataType type) {
    if (value instanceof Number number && type.isNumeric()) {
      if (type.isInteger()) {
        return number.longValue();
      }
      return type.isFloating() ? (Object) number.doubleValue() : new BigDecimal(number.toString());
    }
    if (value instanceof byte[] bytes && type.kind() == TypeKind.BLOB) {
      return BlobValue.of(bytes);
    }
    if (value instanceof float[] floats) {
      return VectorValue.of(floats);
    }
    if (value instanceof List<?> list) {
      List<Object> boxed = new ArrayList<>();
      for (Object part : list) {
        boolean struct = type.kind() == TypeKind.STRUCT;
        boxed.add(box(part, struct ? type.fields().get(boxed.size()).type() : type.element()));
      }
      return boxed;
    }
    return value;
  }
}
