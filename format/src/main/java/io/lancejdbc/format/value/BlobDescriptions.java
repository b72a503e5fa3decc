package io.lancejdbc.format.value;

import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.FileInput;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The packed structs that a file holds in place of blobs. */
public final class BlobDescriptions {
  private static final BlobAddress.Kind[] KINDS = BlobAddress.Kind.values();

  private BlobDescriptions() {}

  /** Returns the format for a blob that is declared as bytes: its position and its size. */
  public static ValueFormat plain() throws UnsupportedFormatException {
    return struct(number("position", Long.SIZE), number("size", Long.SIZE));
  }

  /** Returns the format for a blob that is declared as a struct. */
  public static ValueFormat ofStruct() throws UnsupportedFormatException {
    return struct(
        number("kind", Byte.SIZE),
        number("position", Long.SIZE),
        number("size", Long.SIZE),
        number("id", Integer.SIZE),
        Field.notNullable("uri", ArrowType.Utf8.INSTANCE));
  }

  /** Reads a value of the format {@link #ofStruct}. */
  public static BlobAddress address(List<?> description, FileInput input) throws IOException {
    long kind = (Long) description.get(0) & 0xFF;
    long position = (Long) description.get(1);
    long size = (Long) description.get(2);
    if (kind >= KINDS.length) {
      throw new UnsupportedFormatException("blob kind " + kind);
    }
    if (KINDS[(int) kind] == BlobAddress.Kind.INLINE) {
      return BlobAddress.inline(input, position, size);
    }
    ByteRange range = new ByteRange(0, Long.MAX_VALUE).part(position, size);
    int id = ((Long) description.get(3)).intValue();
    return new BlobAddress(
        input.location(),
        KINDS[(int) kind],
        range.position(),
        size,
        id,
        (String) description.get(4));
  }

  private static Field number(String name, int bits) {
    return Field.notNullable(name, new ArrowType.Int(bits, true));
  }

  private static ValueFormat struct(Field... fields) throws UnsupportedFormatException {
    return ValueFormat.of(
        new Field("blob", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(fields)));
  }
}
