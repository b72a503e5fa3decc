package io.lancejdbc.format.write;

import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.proto.Layouts.Compression;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;

/** Structs whose fields are stored side by side. Those fields have no place for a NULL. */
class PackedValues implements Values {
  private final List<Values> fields;

  /** Whether each struct has a length. Only that form describes strings and fixed-size lists. */
  private final boolean variable;

  PackedValues(List<Values> fields) {
    this.fields = fields;
    this.variable = !fields.stream().allMatch(field -> field.compression().hasFlat());
  }

  static PackedValues of(Field struct) throws UnsupportedFormatException {
    List<Values> fields = new ArrayList<>();
    for (Field child : struct.getChildren()) {
      Values values = Values.plain(FieldKinds.withBinaryJson(child));
      if (!values.canZip() || child.getDictionary() != null) {
        throw new UnsupportedFormatException("a packed struct with the field " + child);
      }
      fields.add(values);
    }
    return new PackedValues(fields);
  }

  @Override
  public void add(FieldVector vector, int from, int to) {
    List<FieldVector> children = vector.getChildrenFromFields();
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).add(children.get(i), from, to);
    }
  }

  @Override
  public void addNull(int level) {
    for (Values field : fields) {
      field.addNull(level);
    }
  }

  @Override
  public final long bytes() {
    return fields.stream().mapToLong(Values::bytes).sum();
  }

  @Override
  public final void clear() {
    fields.forEach(Values::clear);
  }

  @Override
  public final Compression compression() {
    if (!variable) {
      Compression.PackedStruct.Builder struct = Compression.PackedStruct.newBuilder();
      fields.forEach(field -> struct.addFieldBits(bits(field)));
      return Compression.newBuilder()
          .setPackedStruct(struct.setValues(Values.flat(bits(this))))
          .build();
    }
    Compression.VariablePackedStruct.Builder struct = Compression.VariablePackedStruct.newBuilder();
    for (Values field : fields) {
      Compression.PackedField.Builder packed =
          Compression.PackedField.newBuilder().setValues(field.compression());
      struct.addFields(
          field.lengthBytes() == 0
              ? packed.setValueBits(bits(field))
              : packed.setLengthBits((long) field.lengthBytes() * Byte.SIZE));
    }
    return Compression.newBuilder().setVariablePackedStruct(struct).build();
  }

  private static long bits(Values fixed) {
    return (long) fixed.zippedBytes(0, 1) * Byte.SIZE;
  }

  @Override
  public final int[] bufferSizes(int from, int to) {
    return new int[] {zippedBytes(from, to)};
  }

  @Override
  public final void writeBuffer(int buffer, int from, int to, ByteSink out) {
    for (int i = from; i < to; i++) {
      zip(i, out);
    }
  }

  @Override
  public final boolean canChunk() {
    return !variable;
  }

  @Override
  public final boolean canZip() {
    return variable;
  }

  @Override
  public final int lengthBytes() {
    return variable ? Integer.BYTES : 0;
  }

  @Override
  public final int zippedBytes(int from, int to) {
    int bytes = (to - from) * lengthBytes();
    for (Values field : fields) {
      bytes += field.zippedBytes(from, to);
    }
    return bytes;
  }

  @Override
  public final void zip(int index, ByteSink out) {
    if (variable) {
      out.putInt(zippedBytes(index, index + 1) - Integer.BYTES);
    }
    for (Values field : fields) {
      field.zip(index, out);
    }
  }
}
