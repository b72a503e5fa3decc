package io.lancejdbc.files.parquet;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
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
import io.lancejdbc.files.source.FileCasts;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.natives.ParquetLibrary;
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
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A Parquet file, as its footer describes it.
 *
 * @param schema what the scanner gives, which is bytes for an INT96 timestamp
 */
public record ParquetFile(
    SourceFile file, Schema schema, List<String> names, long rowCount, List<ParquetType> types)
    implements FileContents {
  public static ParquetFile survey(SourceFile file, Cancellation cancellation) throws IOException {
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
    Schema schema = new Schema(Int96.asBytes(fields, footer.leaves().iterator()));
    List<ParquetType> types = ParquetType.of(schema, footer);
    List<ParquetType> settled = new ArrayList<>();
    for (ParquetType type : types) {
      if (type.has(ParquetLeaf.INTERVAL)) {
        try (Operator rows =
            new ParquetRows(file, file.path(), new Schema(fields), List.of(settled.size()))) {
          settled.add(type.withIntervalsOf(rows, cancellation));
        }
      } else {
        settled.add(type);
      }
    }
    return new ParquetFile(file, schema, names, footer.rowCount(), List.copyOf(settled));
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
    return types.get(column).type();
  }

  @Override
  public Operator read(List<Integer> columns, List<TableColumn> targets, ExecutionContext context) {
    List<Evaluator> casts = new ArrayList<>();
    for (int column : columns) {
      DataType target = targets.get(casts.size()).type();
      ParquetType source =
          keepsNanoseconds(target) ? types.get(column) : types.get(column).withoutNanoseconds();
      try {
        Expression stored =
            Casts.cast(new ColumnRef(0, source.decodedType(), names.get(column)), source.type());
        Expression cast = FileCasts.cast(stored, target);
        Evaluator conversion =
            FileCasts.refusingFractions(
                Evaluators.compile(cast, context), stored, source.type(), target, context);
        int position = casts.size();
        casts.add(
            batch ->
                conversion.evaluate(
                    new Batch(
                        List.of(source.decoded(batch.columns().get(position))), batch.size())));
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
    return problem.prefixed(file + ", column " + SqlText.name(names.get(column)) + ": ");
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
