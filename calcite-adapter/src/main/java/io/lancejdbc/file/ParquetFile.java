package io.lancejdbc.file;

import io.lancejdbc.catalog.TableColumn;
import io.lancejdbc.catalog.runtime.ParquetLibrary;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.dataset.file.FileSystemDatasetFactory;
import org.apache.arrow.dataset.jni.NativeMemoryPool;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A Parquet file, as its footer describes it.
 *
 * @param schema what the scanner gives, which is bytes for an INT96 timestamp
 * @param types the columns' types, with nanoseconds in INT96 unless Spark, which has none, wrote it
 * @param microTypes the same with microseconds in INT96, which reach every year
 */
record ParquetFile(
    SourceFile file,
    Schema schema,
    List<String> names,
    long rowCount,
    List<DataType> types,
    List<DataType> microTypes)
    implements FileContents {
  static ParquetFile survey(SourceFile file) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file.path());
    ParquetLibrary.ensureLoaded();
    List<Field> fields;
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        FileSystemDatasetFactory factory = factory(file.path(), allocator)) {
      fields = factory.inspect().getFields().stream().map(ParquetFile::decoded).toList();
    } catch (RuntimeException e) {
      throw file.unreadable(e);
    }
    List<String> names = fields.stream().map(Field::getName).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new IOException("two of its columns have the same name");
    }
    List<Boolean> int96 = footer.int96Leaves();
    return new ParquetFile(
        file,
        new Schema(
            Int96.retyped(fields, int96.iterator(), new ArrowType.FixedSizeBinary(Int96.BYTES))),
        names,
        footer.rowCount(),
        types(fields, int96, footer.isFromSpark() ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND),
        types(fields, int96, TimeUnit.MICROSECOND));
  }

  private static List<DataType> types(List<Field> fields, List<Boolean> int96, TimeUnit unit) {
    return Int96.retyped(fields, int96.iterator(), new ArrowType.Timestamp(unit, null)).stream()
        .map(ArrowTypes::of)
        .toList();
  }

  static FileSystemDatasetFactory factory(Path path, BufferAllocator allocator) {
    return new FileSystemDatasetFactory(
        allocator,
        NativeMemoryPool.getDefault(),
        org.apache.arrow.dataset.file.FileFormat.PARQUET,
        path.toUri().toASCIIString());
  }

  @Override
  public Naming naming() {
    return Naming.HEADER;
  }

  @Override
  public DataType type(int column) {
    return types.get(column);
  }

  /** Returns the type in which the scanner gives a column. */
  DataType scannedType(int column) {
    return ArrowTypes.of(schema.getFields().get(column));
  }

  @Override
  public Operator read(List<Integer> columns, List<TableColumn> targets, ExecutionContext context) {
    List<Evaluator> casts = new ArrayList<>();
    for (int column : columns) {
      DataType target = targets.get(casts.size()).type();
      DataType source = keepsNanoseconds(target) ? type(column) : microTypes.get(column);
      Expression stored = new ColumnRef(0, source, names.get(column));
      try {
        boolean text = target.kind() == TypeKind.VARCHAR;
        Expression cast =
            text
                ? Casts.assign(Casts.cast(stored, DataType.VARCHAR), target)
                : Casts.cast(stored, target);
        Evaluator conversion = Evaluators.compile(cast, context);
        int position = casts.size();
        boolean int96 = !scannedType(column).equals(source);
        casts.add(
            batch -> {
              Column scanned = batch.columns().get(position);
              Column values = int96 ? Int96.decoded(scanned, source) : scanned;
              return conversion.evaluate(new Batch(List.of(values), batch.size()));
            });
      } catch (QueryException e) {
        throw inColumn(e, column);
      }
    }
    return Streams.map(
        Streams.lazy(() -> ParquetSlices.open(this, columns, context)),
        context.cancellation(),
        batch -> {
          List<Column> converted = new ArrayList<>();
          for (Evaluator cast : casts) {
            try {
              converted.add(cast.evaluate(batch));
            } catch (QueryException e) {
              throw inColumn(e, columns.get(converted.size()));
            }
          }
          return new Batch(converted, batch.size());
        });
  }

  private static boolean keepsNanoseconds(DataType type) {
    return type.storage() == TypeKind.Storage.BYTES || hasNanoseconds(type);
  }

  private static boolean hasNanoseconds(DataType type) {
    return switch (type.kind()) {
      case TIME, TIMESTAMP, TIMESTAMPTZ -> type.precision() > DataType.DEFAULT_SECOND_PRECISION;
      default -> type.fields().stream().anyMatch(field -> hasNanoseconds(field.type()));
    };
  }

  private QueryException inColumn(QueryException problem, int column) {
    return problem
        .state()
        .error(file + ", column " + SqlText.name(names.get(column)) + ": " + problem.getMessage());
  }

  /** Asks the scanner for the values of a dictionary, and for a blob's plain bytes. */
  private static Field decoded(Field field) {
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    metadata.keySet().removeIf(key -> key.startsWith("lance"));
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), field.getType(), null, metadata),
        field.getChildren().stream().map(ParquetFile::decoded).toList());
  }
}
