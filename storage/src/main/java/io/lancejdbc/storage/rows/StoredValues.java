package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.storage.Relation;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Shows values as they will read once a column has stored them. */
public final class StoredValues {
  private StoredValues() {}

  /** Returns the conversion for a column. It lets NULL pass, which is for the write to refuse. */
  public static UnaryOperator<Column> of(Relation table, int column) {
    Field field = table.arrowFields().get(column);
    FieldType nullable =
        new FieldType(true, field.getType(), field.getDictionary(), field.getMetadata());
    RowEncoder encoder =
        new RowEncoder(
            table.location(), List.of(new Field(field.getName(), nullable, field.getChildren())));
    return values -> encoder.asStored(new Batch(List.of(values), values.size())).column(0);
  }
}
