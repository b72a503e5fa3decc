package io.lancejdbc.engine.arrow;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Reads another program's Arrow batches. It copies them to the heap, so no foreign buffer reaches
 * an operator.
 */
public final class ArrowInput implements Operator {
  private final Source source;
  private final DictionaryProvider dictionaries;
  private final List<StructField> columns;
  private List<ArrowColumn> current = List.of();
  private int size;
  private int position;
  private boolean ended;

  /** Batches of one schema. */
  public interface Source {
    /** Returns rows that are valid until the next call, or null at the end. */
    @Nullable VectorSchemaRoot next() throws IOException;
  }

  /** Reads a source, which the caller still has to close. */
  public ArrowInput(List<Field> fields, DictionaryProvider dictionaries, Source source) {
    this.source = source;
    this.dictionaries = dictionaries;
    this.columns =
        fields.stream().map(field -> new StructField(field.getName(), typeOf(field))).toList();
  }

  /** Returns the error for a failure of the other program. */
  public static QueryException unreadable(Exception cause) {
    String text =
        Objects.toString(cause.getMessage(), cause.toString()).lines().findFirst().orElse("");
    return SqlState.IO_ERROR.error("Cannot read the Arrow stream: " + text, cause);
  }

  public List<StructField> columns() {
    return columns;
  }

  private DataType typeOf(Field field) {
    DataType type = ArrowTypes.of(withValueTypes(field));
    if (type.contains(TypeKind.OTHER) || describesBlobs(field)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Column "
              + SqlText.name(field.getName())
              + " has an Arrow type that SQL lacks: "
              + field);
    }
    // JSON text is typed VARCHAR, so that it is validated when it is cast to JSON.
    boolean text = field.getType().getTypeID() != ArrowType.ArrowTypeID.LargeBinary;
    return type.kind() == TypeKind.JSON && text ? DataType.VARCHAR : type;
  }

  /** Tells whether a field has blobs that only say where in some file their bytes lie. */
  private static boolean describesBlobs(Field field) {
    List<Field> parts = field.getChildren();
    return ArrowTypes.of(field).kind() == TypeKind.BLOB
        ? !parts.isEmpty() && !(parts.get(0).getType() instanceof ArrowType.LargeBinary)
        : parts.stream().anyMatch(ArrowInput::describesBlobs);
  }

  private Field withValueTypes(Field field) {
    Field values =
        field.getDictionary() == null
            ? field
            : dictionaries.lookup(field.getDictionary().getId()).getVector().getField();
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), values.getType(), null, field.getMetadata()),
        values.getChildren().stream().map(this::withValueTypes).toList());
  }

  @Override
  public @Nullable Batch next() {
    while (!ended && position == size) {
      load();
    }
    if (ended) {
      return null;
    }
    int count = Math.min(Batch.TARGET_ROWS, size - position);
    List<Column> values = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      values.add(checked(columns.get(i), current.get(i).window(position, count).decode()));
    }
    position += count;
    return new Batch(values, count);
  }

  private void load() {
    VectorSchemaRoot root;
    try {
      root = source.next();
    } catch (QueryException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
    ended = root == null;
    position = 0;
    size = root == null ? 0 : root.getRowCount();
    current = new ArrayList<>();
    for (int i = 0; root != null && size > 0 && i < columns.size(); i++) {
      if (root.getVector(i).getValueCount() < size) {
        throw SqlState.BAD_VALUE.error(
            "Column " + SqlText.name(columns.get(i).name()) + " is shorter than its Arrow batch");
      }
      current.add(ArrowColumn.of(root.getVector(i), columns.get(i).type(), dictionaries));
    }
  }

  private static HeapColumn checked(StructField column, HeapColumn values) {
    if (values instanceof BytesColumn text && column.type().kind() == TypeKind.VARCHAR) {
      for (int row = 0; row < text.size(); row++) {
        if (!text.isNull(row)
            && !Utf8.isWellFormed(text.data(), text.starts()[row], text.lengths()[row])) {
          throw SqlState.BAD_VALUE.error(
              "Column " + SqlText.name(column.name()) + " has text that is not UTF-8");
        }
      }
    }
    return values;
  }

  @Override
  public void close() {
    ended = true;
  }
}
