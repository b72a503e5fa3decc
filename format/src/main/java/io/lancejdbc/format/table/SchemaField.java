package io.lancejdbc.format.table;

import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.arrow.FieldMetadata;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * A column or a part of one, with the id by which data files and indexes name it.
 *
 * @param field its Arrow form; a dictionary-encoded field has the type of its values
 * @param children the parts that have ids, in the order of the Arrow field's children; a fixed-size
 *     list of plain values has none
 */
public record SchemaField(int id, Field field, List<SchemaField> children) {
  public String name() {
    return field.getName();
  }

  /** Tells whether one column of a file of version 2.1 or later holds all of this field. */
  public boolean isLeaf() {
    return children.isEmpty() || FieldKinds.isBlob(field) || FieldKinds.isPacked(field);
  }

  /** Refuses a field that is or contains one of a logical type that this driver does not know. */
  public void checkReadable() throws UnsupportedFormatException {
    String type = field.getMetadata().get(FieldMetadata.UNKNOWN_TYPE_KEY);
    if (type != null) {
      throw new UnsupportedFormatException("the type " + type + " of column " + name());
    }
    for (SchemaField child : children) {
      child.checkReadable();
    }
  }
}
