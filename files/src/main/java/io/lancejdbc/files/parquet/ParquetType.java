package io.lancejdbc.files.parquet;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type of a Parquet column or of a part of it, and the conversion from what Arrow scans.
 *
 * @param decodedType the type after bytes are decoded, which is then cast to {@code type}
 */
record ParquetType(ParquetLeaf leaf, DataType decodedType, DataType type, List<ParquetType> parts) {
  /**
   * Parquet's own intervals have no sign and no microseconds, so ours are written as text. This
   * key, followed by the number of such a leaf, holds its type in the footer.
   */
  private static final String INTERVAL_KEY = "lance-jdbc:interval:";

  private static final Map<String, DataType> INTERVALS =
      Stream.concat(
              Stream.of(DataType.INTERVAL_MONTHS),
              IntStream.rangeClosed(0, DataType.MAX_SECOND_PRECISION).mapToObj(DataType::interval))
          .collect(Collectors.toUnmodifiableMap(ParquetType::noted, type -> type));

  /**
   * Returns the type of each column. INT96 has nanoseconds unless Spark, which has none, wrote it.
   */
  static List<ParquetType> of(Schema scanned, ParquetFooter footer) {
    List<ParquetLeaf> leaves = footer.leaves();
    Map<String, String> notes = footer.notes();
    DataType int96 =
        footer.isFromSpark()
            ? DataType.TIMESTAMP
            : DataType.timestamp(DataType.MAX_SECOND_PRECISION);
    List<ParquetType> types = new ArrayList<>();
    int first = 0;
    for (Field field : scanned.getFields()) {
      AtomicInteger next = new AtomicInteger(first);
      types.add(
          tree(ArrowTypes.of(field))
              .mapLeaves(
                  plain -> {
                    int at = next.getAndIncrement();
                    return plain.annotated(
                        at < leaves.size() ? leaves.get(at) : ParquetLeaf.PLAIN,
                        INTERVALS.get(notes.getOrDefault(INTERVAL_KEY + at, "")),
                        int96);
                  }));
      first += leafCount(field);
    }
    return types;
  }

  /** Marks the JSON and UUID leaves of a written file, and returns the notes for its intervals. */
  static List<KeyValue> annotate(ParquetFooter footer, List<DataType> columns) {
    List<DataType> types =
        columns.stream().flatMap(column -> tree(column).leaves()).map(ParquetType::type).toList();
    List<SchemaElement> elements = footer.leafElements();
    List<KeyValue> notes = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).kind() == TypeKind.JSON) {
        elements
            .get(i)
            .setConverted_type(ConvertedType.JSON)
            .setLogicalType(LogicalType.JSON(new JsonType()));
      } else if (types.get(i).kind() == TypeKind.UUID) {
        elements.get(i).setLogicalType(LogicalType.UUID(new UUIDType()));
      } else if (INTERVALS.containsValue(types.get(i))) {
        notes.add(new KeyValue(INTERVAL_KEY + i).setValue(noted(types.get(i))));
      }
    }
    return notes;
  }

  boolean has(ParquetLeaf kind) {
    return leaves().anyMatch(part -> part.leaf == kind);
  }

  /** Gives INT96 timestamps microseconds, which reach every year. */
  ParquetType withoutNanoseconds() {
    return mapLeaves(
        part -> part.leaf == ParquetLeaf.INT96 ? leaf(part.leaf, DataType.TIMESTAMP) : part);
  }

  /** Chooses the type of each interval by the column's values: SQL keeps months and days apart. */
  ParquetType withIntervalsOf(Operator column, Cancellation cancellation) {
    IdentityHashMap<ParquetType, DataType> found = new IdentityHashMap<>();
    for (Batch batch = column.next(); batch != null; batch = column.next()) {
      cancellation.check();
      for (int row = 0; row < batch.size(); row++) {
        mapBytes(
            batch.columns().get(0).get(row),
            (part, bytes) -> {
              DataType seen =
                  part.leaf == ParquetLeaf.INTERVAL
                      ? ParquetLeaf.intervalType(bytes)
                      : DataType.NULL;
              if (seen.kind() != TypeKind.NULL) {
                found.merge(part, seen, (a, b) -> a.equals(b) ? a : DataType.VARCHAR);
              }
              return bytes;
            });
      }
    }
    return mapLeaves(part -> found.containsKey(part) ? leaf(part.leaf, found.get(part)) : part);
  }

  /** Converts a scanned column to {@link #decodedType}. */
  Column decoded(Column scanned) {
    if (scanned.type().equals(decodedType)) {
      return scanned;
    }
    if (leaf == ParquetLeaf.INT96) {
      return Int96.decoded(scanned, decodedType);
    }
    ColumnBuilder values = ColumnBuilder.of(decodedType, scanned.size());
    for (int row = 0; row < scanned.size(); row++) {
      values.appendValue(
          mapBytes(scanned.get(row), (part, bytes) -> part.leaf.decoded(bytes, part.decodedType)));
    }
    return values.build();
  }

  private ParquetType annotated(ParquetLeaf meaning, @Nullable DataType interval, DataType int96) {
    if (type.kind() == TypeKind.VARCHAR) {
      DataType meant = meaning == ParquetLeaf.JSON ? DataType.JSON : interval;
      return meant == null ? this : new ParquetType(leaf, type, meant, parts);
    }
    if (type.kind() != TypeKind.VARBINARY) {
      return this;
    }
    return switch (meaning) {
      case PLAIN -> this;
      case INT96 -> leaf(meaning, int96);
      case INTERVAL -> leaf(meaning, DataType.INTERVAL);
      case UUID -> leaf(meaning, DataType.UUID);
      case ENUM -> leaf(meaning, DataType.VARCHAR);
      case JSON -> new ParquetType(meaning, DataType.VARCHAR, DataType.JSON, parts);
    };
  }

  /** Replaces the bytes of each leaf that is not plain in a boxed value. */
  private @Nullable Object mapBytes(
      @Nullable Object value, BiFunction<ParquetType, byte[], Object> change) {
    if (value instanceof byte[] bytes && leaf != ParquetLeaf.PLAIN) {
      return change.apply(this, bytes);
    }
    if (!(value instanceof List<?> items) || type.kind() == TypeKind.VECTOR) {
      return value;
    }
    @Nullable Object[] values = new Object[items.size()];
    for (int i = 0; i < values.length; i++) {
      ParquetType part =
          switch (type.kind()) {
            case STRUCT -> parts.get(i);
            case MAP -> new ParquetType(leaf, decodedType.element(), type.element(), parts);
            default -> parts.get(0);
          };
      values[i] = part.mapBytes(items.get(i), change);
    }
    return BoxedValues.listOf(values);
  }

  private ParquetType mapLeaves(UnaryOperator<ParquetType> change) {
    if (parts.isEmpty()) {
      return change.apply(this);
    }
    List<ParquetType> changed = parts.stream().map(part -> part.mapLeaves(change)).toList();
    return new ParquetType(
        leaf,
        withParts(changed, ParquetType::decodedType),
        withParts(changed, ParquetType::type),
        changed);
  }

  private DataType withParts(List<ParquetType> changed, Function<ParquetType, DataType> typeOf) {
    List<StructField> fields = new ArrayList<>();
    for (StructField field : type.fields()) {
      fields.add(new StructField(field.name(), typeOf.apply(changed.get(fields.size()))));
    }
    return new DataType(type.kind(), type.precision(), type.scale(), fields);
  }

  private Stream<ParquetType> leaves() {
    return parts.isEmpty() ? Stream.of(this) : parts.stream().flatMap(ParquetType::leaves);
  }

  private static ParquetType tree(DataType type) {
    return new ParquetType(
        ParquetLeaf.PLAIN, type, type, type.fields().stream().map(f -> tree(f.type())).toList());
  }

  private static ParquetType leaf(ParquetLeaf leaf, DataType type) {
    return new ParquetType(leaf, type, type, List.of());
  }

  private static String noted(DataType interval) {
    return interval.kind() == TypeKind.INTERVAL ? String.valueOf(interval.precision()) : "months";
  }

  private static int leafCount(Field field) {
    return Math.max(1, field.getChildren().stream().mapToInt(ParquetType::leafCount).sum());
  }
}
