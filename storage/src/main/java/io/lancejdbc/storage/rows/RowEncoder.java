package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.arrow.ArrowVectors;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.JsonbWriter;
import io.lancejdbc.format.arrow.StoredJson;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Turns rows into a table's stored types, and refuses the values that those cannot hold. */
public final class RowEncoder {
  private final TableLocation table;
  private final Schema schema;
  private final List<Field> plain;
  private final List<DataType> types;

  public RowEncoder(TableLocation table, List<Field> stored) {
    this.table = table;
    this.schema = new Schema(stored.stream().map(StoredFields::written).toList());
    this.plain = schema.getFields().stream().map(StoredFields::plain).toList();
    this.types = plain.stream().map(ArrowTypes::of).toList();
  }

  /** Returns about how large some decoded rows are, with the blobs that they only refer to. */
  public static long bytes(Batch rows) {
    long bytes = Batches.retainedBytes(rows);
    for (Column column : rows.columns()) {
      boolean hasBlobs = column.type().contains(TypeKind.BLOB);
      for (int row = 0; hasBlobs && row < rows.size(); row++) {
        bytes += blobBytes(column.get(row));
      }
    }
    return bytes;
  }

  private static long blobBytes(@Nullable Object value) {
    if (value instanceof List<?> parts) {
      return parts.stream().mapToLong(RowEncoder::blobBytes).sum();
    }
    return value instanceof BlobValue blob ? blob.length() : 0;
  }

  public Schema schema() {
    return schema;
  }

  /** Returns the rows in Arrow memory, for the caller to close. */
  public EncodedRows encode(Batch rows) {
    EncodedRows.Builder builder = new EncodedRows.Builder(rows.size());
    try (builder) {
      for (int i = 0; i < plain.size(); i++) {
        builder.add(
            schema.getFields().get(i), vector(plain.get(i), checked(i, rows.column(i).decode())));
      }
      return builder.build();
    }
  }

  /** Returns the rows for the driver's own file writer, for the caller to close. */
  public VectorRows vectors(Batch rows) {
    VectorRows result = new VectorRows(new ArrayList<>(), new ArrayList<>());
    UnaryOperator<Object> place =
        blob -> {
          result.blobs().add((BlobValue) blob);
          return result.blobs().size() - 1L;
        };
    try {
      for (int i = 0; i < plain.size(); i++) {
        Field field = StoredFields.forFile(plain.get(i));
        HeapColumn values = checked(i, rows.column(i).decode());
        if (types.get(i).contains(TypeKind.BLOB)) {
          values = NestedValues.replace(values, TypeKind.BLOB, DataType.BIGINT, place);
        }
        result.vectors().add(vector(field, values));
      }
      return result;
    } catch (RuntimeException | Error e) {
      result.close();
      throw e;
    }
  }

  /** Returns the rows as they will read once they are stored, and fails as storing them would. */
  public Batch asStored(Batch rows) {
    List<Column> columns = new ArrayList<>(plain.size());
    for (int i = 0; i < plain.size(); i++) {
      HeapColumn values = checked(i, rows.column(i).decode());
      if (StoredFields.holdsEveryValue(plain.get(i)) || values.type().kind() == TypeKind.BLOB) {
        columns.add(values);
        continue;
      }
      try (FieldVector vector = vector(plain.get(i), values)) {
        columns.add(decode(vector, values.type()));
      }
    }
    return new Batch(columns, rows.size());
  }

  static HeapColumn decode(FieldVector vector, DataType type) {
    return ArrowColumn.of(vector, type, new DictionaryProvider.MapDictionaryProvider()).decode();
  }

  private HeapColumn checked(int position, HeapColumn given) {
    Field field = plain.get(position);
    HeapColumn values =
        types.get(position).contains(TypeKind.JSON) ? normalised(field, given) : given;
    // SQL shows some values only as text, which cannot be stored.
    boolean opaque = types.get(position).contains(TypeKind.OTHER);
    if (field.isNullable() ? !opaque : !opaque && values.nulls() == null) {
      return values;
    }
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row) && !field.isNullable()) {
        throw nullRefused(SqlText.name(field.getName()));
      }
      if (!values.isNull(row) && opaque) {
        throw SqlState.NOT_SUPPORTED.error(
            "Column "
                + SqlText.name(field.getName())
                + " of table "
                + table
                + " has a type that SQL lacks, so a row with a value in it cannot be written");
      }
    }
    return values;
  }

  private HeapColumn normalised(Field field, HeapColumn documents) {
    String place = "JSON column " + SqlText.name(field.getName()) + " of table " + table;
    return NestedValues.replace(
        documents, TypeKind.JSON, DataType.JSON, text -> StoredJson.text((String) text, place));
  }

  private FieldVector vector(Field field, HeapColumn values) {
    FieldVector vector = field.createVector(SharedAllocator.get());
    try {
      ArrowVectors.fill(
          vector,
          StoredFields.hasBinaryJson(field)
              ? NestedValues.replace(
                  values,
                  TypeKind.JSON,
                  DataType.VARBINARY,
                  text -> JsonbWriter.bytes((String) text))
              : values);
      String violation = NestedNulls.violation(vector);
      if (violation != null) {
        throw nullRefused(violation);
      }
      return vector;
    } catch (RuntimeException | Error e) {
      vector.close();
      throw e;
    }
  }

  private QueryException nullRefused(String column) {
    return SqlState.NOT_NULL_VIOLATION
        .error("Column " + column + " of table " + table + " is NOT NULL")
        .about(column)
        .withRemedy("give it a value");
  }
}
